package io.github.camelupsert.input;

import io.github.camelupsert.model.Rejected;
import io.github.camelupsert.model.Row;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that Java values hold, so that batches and pages of large records can be cut short. */
public final class Weights {

    private static final int OF_VALUE = 32;

    private Weights() {}

    /**
     * Roughly how many bytes the row holds.
     *
     * @throws Rejected if it is nested too deeply, as a map that holds itself is
     */
    public static long of(Row row) {
        long weight = 0;
        for (int i = 0; i < row.shape().size(); i++) {
            weight += weigh(row.at(i), 1);
        }
        return weight;
    }

    private static long weigh(@Nullable Object value, int depth) {
        if (value instanceof String text) {
            return OF_VALUE + (long) text.length();
        }
        // Classes first: it takes far longer to find that a value lacks an interface.
        if (value == null
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof LocalDateTime
                || value instanceof Instant) {
            return OF_VALUE;
        }
        return switch (value) {
            case byte[] bytes -> OF_VALUE + (long) bytes.length;
            case Map<?, ?> fields -> weighAll(fields.keySet(), depth) + weighAll(fields.values(), depth);
            case Object[] elements -> weighAll(Arrays.asList(elements), depth);
            case Collection<?> elements -> weighAll(elements, depth);
            default -> OF_VALUE;
        };
    }

    private static long weighAll(Collection<?> values, int depth) {
        if (depth >= Limits.NESTING) {
            throw Limits.tooDeep();
        }
        long weight = OF_VALUE;
        for (Object value : values) {
            weight += weigh(value, depth + 1);
        }
        return weight;
    }
}
