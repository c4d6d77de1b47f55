package io.github.camelupsert.input;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.camelupsert.input.InputRecord.Malformed;
import io.github.camelupsert.input.InputRecord.Origin;
import io.github.camelupsert.input.InputRecord.Parsed;
import io.github.camelupsert.model.Rejected;
import io.github.camelupsert.model.Row;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes one record of one map, JSON tree or Java object. */
final class ObjectRecords {

    private ObjectRecords() {}

    static InputRecord of(@Nullable Object object, Rows rows) {
        boolean isTyped = object instanceof Map || object instanceof JsonNode;
        Object value = object == null || object instanceof Map
                ? object
                : object.getClass().getName();
        try {
            if (object != null && !(object instanceof Map)) {
                value = Pojos.takeApart(object);
            }
            if (!(value instanceof Map<?, ?> fields)) {
                String type = object == null ? "null" : "A " + object.getClass().getName();
                throw JsonValues.malformed(type + " is not a record. Send a Map, a POJO, JSON or CSV.");
            }
            Row row = rows.of(fields);
            int weight = Math.clamp(Weights.of(row), 0, Integer.MAX_VALUE);
            return new Parsed(row, isTyped ? Origin.TYPED : Origin.POJO, false, 0, weight);
        } catch (Rejected fault) {
            return malformed(value, fault, 0);
        }
    }

    static Malformed malformed(@Nullable Object object, Rejected fault, long line) {
        String text = JsonText.ofFaulty(object);
        return new Malformed(text, fault.rejection(), line, text.length());
    }
}
