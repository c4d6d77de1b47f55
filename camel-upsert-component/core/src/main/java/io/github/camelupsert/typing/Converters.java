package io.github.camelupsert.typing;

import io.github.camelupsert.input.InputRecord.Origin;
import io.github.camelupsert.input.JavaValues;
import io.github.camelupsert.model.Field;
import io.github.camelupsert.model.FieldType;
import io.github.camelupsert.model.Rejected;
import io.github.camelupsert.model.ValueCheck;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Converts values to the Java types of their fields: exactly, but for a field's declared precision, or not at all. */
public final class Converters {

    private static final FieldType.Timestamp INSTANT = new FieldType.Timestamp(true, 9, RoundingMode.UNNECESSARY);
    private static final FieldType.Decimal ANY_DECIMAL =
            new FieldType.Decimal(FieldType.UNLIMITED, FieldType.UNLIMITED);

    private final Numbers numbers;
    private final ChangeNumbers changeNumbers;
    private final Times times;
    private volatile boolean adjusted;

    Converters(TypingSettings settings) {
        this(settings.parseLocale(), settings.timeZone());
    }

    Converters(@Nullable Locale locale, ZoneId zone) {
        numbers = new Numbers(locale, this::noteAdjustment);
        changeNumbers = new ChangeNumbers(numbers);
        times = new Times(locale, zone, this::noteAdjustment);
    }

    /** Converts one non-null value and has the store check it. The function throws {@link Rejected}. */
    public static UnaryOperator<Object> of(Field field, TypingSettings settings) {
        return new Converters(settings).value(field, Origin.TYPED);
    }

    /** As {@link #of}, for a value that is compared and not stored: it is neither rounded nor limited in size. */
    public static UnaryOperator<Object> ofParameter(Field field, TypingSettings settings) {
        return new Converters(settings).comparand(field, Origin.TYPED);
    }

    /** See {@link Binder#hasAdjusted}. */
    boolean hasAdjusted() {
        return adjusted;
    }

    UnaryOperator<Object> value(Field field, Origin origin) {
        return checked(field, to(field.type(), origin));
    }

    UnaryOperator<Object> parameter(Field field, Origin origin) {
        return checked(field, to(widened(field.type()), origin));
    }

    /** As {@link #parameter}, for a value that is only compared with the field. */
    UnaryOperator<Object> comparand(Field field, Origin origin) {
        UnaryOperator<Object> typed = parameter(field, origin);
        if (!(field.type() instanceof FieldType.Whole)) {
            return typed;
        }
        // Whole numbers can be compared with 2.5, though they cannot hold it.
        UnaryOperator<Object> decimal = named(field, to(ANY_DECIMAL, origin));
        return given -> {
            try {
                return typed.apply(given);
            } catch (Rejected notWhole) {
                return decimal.apply(given);
            }
        };
    }

    /** As {@link #parameter}, but without the store's check. */
    UnaryOperator<Object> unrounded(Field field, Origin origin) {
        FieldType type = field.type() instanceof FieldType.Floating ? ANY_DECIMAL : widened(field.type());
        return named(field, to(type, origin));
    }

    /** The number, date or time that a text spells; null if it spells none. */
    @Nullable
    Object numberOrTime(String text) {
        Number number = numbers.parse(text);
        return number != null ? number : times.parse(text);
    }

    Object numberOrInstant(Object given) {
        Object value =
                given instanceof String text ? numbers.parse(text) : present(Trees.document(given, this::instant));
        return value instanceof Number ? value : instant(present(JavaValues.plain(given)));
    }

    private void noteAdjustment() {
        // Reading is far cheaper than writing what other threads share.
        if (!adjusted) {
            adjusted = true;
        }
    }

    private Object instant(Object time) {
        return times.timestamp(time, INSTANT);
    }

    private UnaryOperator<Object> to(FieldType type, Origin origin) {
        if (type instanceof FieldType.Any any) {
            UnaryOperator<Object> zoneless = any.zoned() ? this::instant : UnaryOperator.identity();
            return given -> present(Trees.document(given, zoneless));
        }
        UnaryOperator<Object> convert = fromPlain(type, origin);
        if (JdbcTimes.dependOn(type)) {
            return given -> convert.apply(present(JavaValues.plain(JdbcTimes.takenFor(type, given))));
        }
        return given -> convert.apply(given instanceof String ? given : present(JavaValues.plain(given)));
    }

    private UnaryOperator<Object> fromPlain(FieldType type, Origin origin) {
        return switch (type) {
            case FieldType.Text text -> value -> Scalars.text(value, text);
            case FieldType.Whole whole -> changeNumbers.guard(type, origin, value -> numbers.whole(value, whole));
            case FieldType.Decimal decimal ->
                changeNumbers.guard(type, origin, value -> numbers.decimal(value, decimal));
            case FieldType.Floating floating ->
                changeNumbers.guard(type, origin, value -> numbers.floating(value, floating));
            case FieldType.Timestamp timestamp -> value -> times.timestamp(value, timestamp);
            case FieldType.Time time -> value -> times.time(value, time);
            case FieldType.Date _ -> origin.isChange() ? this::dateOrDays : times::date;
            case FieldType.Bool _ -> Scalars::bool;
            case FieldType.Uuid _ -> Scalars::uuid;
            case FieldType.Choice choice -> value -> Scalars.choice(value, choice);
            case FieldType.Binary binary -> value -> Scalars.bytes(value, binary);
            case FieldType.Json _ -> value -> Trees.json(value, origin == Origin.CELLS || origin.isChange());
            case FieldType.ArrayOf(FieldType elementType) -> {
                UnaryOperator<Object> element = to(elementType, origin.isChange() ? origin : Origin.TYPED);
                yield value -> Trees.array(value, element, !(elementType instanceof FieldType.Json));
            }
            case FieldType.Opaque _, FieldType.Any _ -> Scalars::text;
        };
    }

    private Object dateOrDays(Object value) {
        return value instanceof Long days && days == days.intValue() ? LocalDate.ofEpochDay(days) : times.date(value);
    }

    static UnaryOperator<Object> checked(Field field, UnaryOperator<Object> convert) {
        ValueCheck check = field.check();
        return named(field, check.equals(ValueCheck.NONE) ? convert : value -> check.check(convert.apply(value)));
    }

    private static UnaryOperator<Object> named(Field field, UnaryOperator<Object> convert) {
        return value -> {
            try {
                return convert.apply(value);
            } catch (Rejected fault) {
                throw Faults.in(field.name(), fault);
            }
        };
    }

    private static FieldType widened(FieldType type) {
        return switch (type) {
            case FieldType.Text text -> new FieldType.Text(FieldType.UNLIMITED, text.padded());
            case FieldType.Whole _ -> new FieldType.Whole(Long.MIN_VALUE, Long.MAX_VALUE);
            case FieldType.Decimal _ -> ANY_DECIMAL;
            case FieldType.Binary _ -> new FieldType.Binary(FieldType.UNLIMITED);
            case FieldType.Time time -> new FieldType.Time(time.zoned(), INSTANT.digits(), time.rounding());
            case FieldType.Timestamp stamp ->
                new FieldType.Timestamp(stamp.zoned(), INSTANT.digits(), stamp.rounding());
            default -> type;
        };
    }

    private static Object present(@Nullable Object value) {
        if (value == null) {
            throw Faults.invalid("The value is an empty wrapper. Send null itself.");
        }
        return value;
    }
}
