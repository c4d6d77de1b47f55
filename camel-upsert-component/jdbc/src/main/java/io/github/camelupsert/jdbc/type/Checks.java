package io.github.camelupsert.jdbc.type;

import io.github.camelupsert.ErrorCode;
import io.github.camelupsert.model.Rejected;
import io.github.camelupsert.model.ValueCheck;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Refuses values that a database or its driver would quietly alter. */
public final class Checks {
    private Checks() {}

    public static Rejected invalid(String message) {
        return new Rejected(ErrorCode.INVALID_VALUE, null, message);
    }

    public static Object withoutNul(Object value) {
        if (value instanceof String text && text.indexOf('\0') >= 0) {
            throw invalid("The database cannot store the character U+0000 in text. Remove it, or use a binary column");
        }
        return value;
    }

    public static Object finite(Object value) {
        if (!Double.isFinite(((Number) value).doubleValue())) {
            throw invalid("The database cannot store NaN or infinity. Send null or a number");
        }
        return value;
    }

    public static Object fourDigitYear(Object value) {
        int year = TimeText.year(value);
        if (year < 1 || year > 9999) {
            throw invalid("The database holds the years 1 to 9999. Correct the value");
        }
        return value;
    }

    /** Whether a double gives this number back. */
    public static boolean survivesDouble(BigDecimal number) {
        double nearest = number.doubleValue();
        return Double.isFinite(nearest) && BigDecimal.valueOf(nearest).compareTo(number) == 0;
    }

    public static ValueCheck exactLength(int bytes) {
        return that(
                value -> ((byte[]) value).length == bytes,
                "The column would pad the value to " + bytes + " bytes. Send that many, or use VARBINARY");
    }

    public static ValueCheck that(Predicate<Object> holds, String otherwise) {
        return value -> {
            if (!holds.test(value)) {
                throw invalid(otherwise);
            }
            return value;
        };
    }

    /** Checks the names and scalars of a JSON value. */
    public static ValueCheck everyLeaf(ValueCheck check) {
        return value -> {
            visit(value, check);
            return value;
        };
    }

    static ValueCheck everyElement(ValueCheck check) {
        return check.equals(ValueCheck.NONE) ? check : value -> checkElements(value, check);
    }

    private static Object checkElements(Object value, ValueCheck check) {
        if (value instanceof List<?> elements) {
            return elements.stream()
                    .map(element -> element == null ? null : checkElements(element, check))
                    .toList();
        }
        return check.check(value);
    }

    private static void visit(@Nullable Object value, ValueCheck check) {
        if (value instanceof String || value instanceof Number) {
            check.check(value);
        } else if (value instanceof Map<?, ?> object) {
            for (Map.Entry<?, ?> field : object.entrySet()) {
                check.check(field.getKey());
                visit(field.getValue(), check);
            }
        } else if (value instanceof List<?> elements) {
            elements.forEach(element -> visit(element, check));
        } else if (value != null) {
            check.check(value);
        }
    }
}
