package io.github.camelupsert.jdbc.type;

import io.github.camelupsert.input.JsonText;
import io.github.camelupsert.model.Collation;
import io.github.camelupsert.model.FieldType;
import io.github.camelupsert.model.Rejected;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The codecs that JDBC itself defines. Dialects start from these. */
public final class Codecs {
    static final int UNLIMITED = FieldType.UNLIMITED;

    private static final int LONG_DIGITS = 19;

    private Codecs() {}

    /** The codec of a column as JDBC's metadata describe it. */
    public static Codec of(DeclaredType declared) {
        int size = declared.size() <= 0 ? UNLIMITED : declared.size();
        int digits = Math.clamp(declared.digits(), 0, 9);
        return switch (declared.jdbcType()) {
            case Types.CHAR, Types.NCHAR -> text(size, true).collated(Collation.UNKNOWN);
            case Types.VARCHAR, Types.NVARCHAR -> text(size, false).collated(Collation.UNKNOWN);
            case Types.CLOB, Types.NCLOB, Types.LONGVARCHAR, Types.LONGNVARCHAR ->
                text(UNLIMITED, false).sentAs(Types.CLOB, UnaryOperator.identity());
            case Types.TINYINT -> signed(8);
            case Types.SMALLINT -> signed(16);
            case Types.INTEGER -> signed(32);
            case Types.BIGINT -> signed(64);
            case Types.NUMERIC, Types.DECIMAL -> decimal(size, size == UNLIMITED ? UNLIMITED : declared.digits());
            case Types.REAL -> floating(true);
            case Types.FLOAT, Types.DOUBLE -> floating(false);
            case Types.BOOLEAN, Types.BIT -> bool();
            case Types.BINARY -> binary(size).checkedBy(Checks.exactLength(size));
            case Types.VARBINARY -> binary(size);
            case Types.BLOB, Types.LONGVARBINARY -> binary(UNLIMITED);
            case Types.DATE -> date();
            case Types.TIME -> time(false, digits, RoundingMode.HALF_UP);
            case Types.TIME_WITH_TIMEZONE -> time(true, digits, RoundingMode.HALF_UP);
            case Types.TIMESTAMP -> timestamp(false, digits, RoundingMode.HALF_UP);
            case Types.TIMESTAMP_WITH_TIMEZONE -> timestamp(true, digits, RoundingMode.HALF_UP);
            default -> opaque(declared.name()).convertedBy("CAST({} AS " + declared.name() + ")");
        };
    }

    public static Codec text(int maxLength, boolean padded) {
        Codec codec = new Codec(new FieldType.Text(maxLength, padded), Types.VARCHAR, ResultSet::getString);
        return padded ? codec.parsedBy(Codecs::unpadded) : codec;
    }

    public static Codec choice(List<String> labels) {
        return new Codec(new FieldType.Choice(labels), Types.VARCHAR, ResultSet::getString);
    }

    public static Codec signed(int bits) {
        return whole(-1L << (bits - 1), ~(-1L << (bits - 1)));
    }

    public static Codec whole(long min, long max) {
        return new Codec(new FieldType.Whole(min, max), Types.BIGINT, (row, at) -> orNull(row.getLong(at), row));
    }

    public static Codec decimal(int precision, int scale) {
        return new Codec(new FieldType.Decimal(precision, scale), Types.NUMERIC, ResultSet::getBigDecimal);
    }

    /** Where every integer type is a decimal, which may hold more than a long, and would round a fraction away. */
    public static Codec wholeDecimal(int digits) {
        BigDecimal limit = BigDecimal.TEN.pow(digits);
        if (digits <= LONG_DIGITS) {
            return digits == LONG_DIGITS ? signed(64) : whole(1 - limit.longValue(), limit.longValue() - 1);
        }
        return decimal(UNLIMITED, UNLIMITED)
                .checkedBy(Checks.that(
                        value -> value instanceof BigDecimal number
                                && number.abs().compareTo(limit) < 0
                                && number.stripTrailingZeros().scale() <= 0,
                        "The column holds whole numbers of " + digits + " digits. Correct the value"));
    }

    public static Codec floating(boolean single) {
        return single
                ? new Codec(new FieldType.Floating(true), Types.REAL, (row, at) -> orNull(row.getFloat(at), row))
                : new Codec(new FieldType.Floating(false), Types.DOUBLE, (row, at) -> orNull(row.getDouble(at), row));
    }

    public static Codec bool() {
        return new Codec(new FieldType.Bool(), Types.BOOLEAN, (row, at) -> orNull(row.getBoolean(at), row));
    }

    public static Codec uuid() {
        return new Codec(new FieldType.Uuid(), Types.VARCHAR, ResultSet::getString)
                .parsedBy(UUID::fromString)
                .sentAs(Types.VARCHAR, Object::toString);
    }

    public static Codec binary(int maxLength) {
        return new Codec(new FieldType.Binary(maxLength), Types.VARBINARY, ResultSet::getBytes);
    }

    public static Codec date() {
        return new Codec(new FieldType.Date(), Types.DATE, (row, at) -> row.getObject(at, LocalDate.class));
    }

    public static Codec time(boolean zoned, int digits, RoundingMode rounding) {
        FieldType type = new FieldType.Time(zoned, digits, rounding);
        return zoned
                ? new Codec(type, Types.TIME_WITH_TIMEZONE, (row, at) -> row.getObject(at, OffsetTime.class))
                : new Codec(type, Types.TIME, (row, at) -> row.getObject(at, LocalTime.class));
    }

    public static Codec timestamp(boolean zoned, int digits, RoundingMode rounding) {
        FieldType type = new FieldType.Timestamp(zoned, digits, rounding);
        if (!zoned) {
            return new Codec(type, Types.TIMESTAMP, (row, at) -> row.getObject(at, LocalDateTime.class));
        }
        return new Codec(type, Types.TIMESTAMP_WITH_TIMEZONE, (row, at) -> {
                    OffsetDateTime time = row.getObject(at, OffsetDateTime.class);
                    return time == null ? null : time.toInstant();
                })
                .sentAs(Types.TIMESTAMP_WITH_TIMEZONE, value -> ((Instant) value).atOffset(ZoneOffset.UTC));
    }

    public static Codec json() {
        return new Codec(new FieldType.Json(), Types.VARCHAR, ResultSet::getString)
                .parsedBy(Codecs::parseJson)
                .sentAs(Types.VARCHAR, JsonText::of);
    }

    public static Codec array(Codec element) {
        return new Codec(new FieldType.ArrayOf(element.type()), Types.ARRAY, (row, at) -> elements(element, row, at))
                .sentAs(Types.ARRAY, value -> encodeElements(element, (List<?>) value))
                .checkedBy(Checks.everyElement(element.check()));
    }

    public static Codec opaque(String name) {
        return new Codec(new FieldType.Opaque(name), Types.VARCHAR, ResultSet::getString).collated(Collation.UNKNOWN);
    }

    /** For a value without a column to say what it is. */
    public static Codec any() {
        return new Codec(new FieldType.Any(), Types.VARCHAR, ResultSet::getObject)
                .sentAs(Types.VARCHAR, Codecs::scalar);
    }

    /** Any value as something that every driver binds. */
    public static Object scalar(Object value) {
        if (value instanceof Map || value instanceof List || value instanceof JsonText.Written) {
            return JsonText.of(value);
        }
        if (value instanceof BigInteger whole) {
            return new BigDecimal(whole);
        }
        return value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value;
    }

    /** The labels of a type that is written like {@code ENUM('a', 'it''s')}. */
    public static List<String> labels(String type) {
        return Pattern.compile("'((?:[^']++|'')*+)'")
                .matcher(type)
                .results()
                .map(label -> label.group(1).replace("''", "'"))
                .toList();
    }

    private static @Nullable Object orNull(Object primitive, ResultSet row) throws SQLException {
        return row.wasNull() ? null : primitive;
    }

    /** A column without a check may hold other text, which is taken for a JSON string. */
    private static @Nullable Object parseJson(String text) {
        try {
            return JsonText.parse(text);
        } catch (Rejected _) {
            return text;
        }
    }

    private static String unpadded(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    private static @Nullable Object elements(Codec element, ResultSet row, int column) throws SQLException {
        java.sql.Array array = row.getArray(column);
        if (array == null) {
            return null;
        }
        List<@Nullable Object> values = new ArrayList<>();
        try (ResultSet items = array.getResultSet()) {
            boolean nested = items.getMetaData().getColumnType(2) == Types.ARRAY;
            while (items.next()) {
                values.add(nested ? elements(element, items, 2) : element.read(items, 2));
            }
        }
        return values;
    }

    private static Object encodeElements(Codec element, List<?> values) {
        return values.stream()
                .map(value -> value instanceof List<?> inner ? encodeElements(element, inner) : element.encode(value))
                .toArray();
    }
}
