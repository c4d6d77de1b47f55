package io.github.camelupsert.jdbc.type;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Dates and times as SQL writes them. This runs for each value, where a {@code DateTimeFormatter} is too slow. */
public final class TimeText {
    private static final int DATE_LENGTH = "2024-01-31".length();
    private static final int TIMESTAMP_LENGTH = "2024-01-31 10:00:00".length();

    private TimeText() {}

    /** A date, time or timestamp; an instant in UTC, without an offset. Anything else is left as it is. */
    public static Object write(Object value) {
        return switch (value) {
            case Instant instant -> write(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
            case LocalDateTime timestamp ->
                appendTime(appendDate(blank(), timestamp.toLocalDate()).append(' '), timestamp.toLocalTime())
                        .toString();
            case LocalDate date -> appendDate(blank(), date).toString();
            case LocalTime time -> appendTime(blank(), time).toString();
            case OffsetTime time ->
                appendTime(blank(), time.toLocalTime())
                        .append(time.getOffset().getId().replace("Z", "+00:00"))
                        .toString();
            default -> value;
        };
    }

    /** Reads {@code yyyy-MM-dd[ HH:mm:ss[.fraction]]}; null for a date that does not exist, such as 0000-00-00. */
    public static @Nullable LocalDateTime parse(String text) {
        try {
            LocalDate date = LocalDate.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, DATE_LENGTH));
            if (text.length() == DATE_LENGTH) {
                return date.atStartOfDay();
            }
            int nanos = 0;
            for (int i = TIMESTAMP_LENGTH + 1; i <= TIMESTAMP_LENGTH + 9; i++) {
                nanos = nanos * 10 + (i < text.length() ? text.charAt(i) - '0' : 0);
            }
            return date.atTime(number(text, 11, 13), number(text, 14, 16), number(text, 17, TIMESTAMP_LENGTH), nanos);
        } catch (DateTimeException _) {
            return null;
        }
    }

    public static int year(Object value) {
        if (value instanceof Instant instant) {
            return LocalDate.ofInstant(instant, ZoneOffset.UTC).getYear();
        }
        return value instanceof LocalDate date ? date.getYear() : ((LocalDateTime) value).getYear();
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }

    private static StringBuilder blank() {
        return new StringBuilder(32);
    }

    /** Years before 1 are counted backwards, as an era does. */
    private static StringBuilder appendDate(StringBuilder text, LocalDate date) {
        pad(text, date.getYear() < 1 ? 1 - date.getYear() : date.getYear(), 1000);
        pad(text.append('-'), date.getMonthValue(), 10);
        return pad(text.append('-'), date.getDayOfMonth(), 10);
    }

    private static StringBuilder appendTime(StringBuilder text, LocalTime time) {
        pad(text, time.getHour(), 10);
        pad(text.append(':'), time.getMinute(), 10);
        pad(text.append(':'), time.getSecond(), 10);
        int fraction = time.getNano();
        int unit = 100_000_000;
        while (fraction != 0 && fraction % 1000 == 0) {
            fraction /= 1000;
            unit /= 1000;
        }
        return fraction == 0 ? text : pad(text.append('.'), fraction, unit);
    }

    private static StringBuilder pad(StringBuilder text, int number, int leadingUnit) {
        for (int unit = leadingUnit; unit > 1 && number < unit; unit /= 10) {
            text.append('0');
        }
        return text.append(number);
    }
}
