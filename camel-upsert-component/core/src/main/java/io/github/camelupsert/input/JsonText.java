package io.github.camelupsert.input;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.github.camelupsert.model.Rejected;
import io.github.camelupsert.model.Unicode;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values as one line of JSON, and back, with every digit. */
public final class JsonText {

    private JsonText() {}

    /** The whole value of a JSON column, checked and written already, so that its tree need not be kept. */
    public record Written(String text) {

        /**
         * Writes a typed value.
         *
         * @throws Rejected if it holds half of a surrogate pair, which not every database takes even escaped
         */
        public static Written of(Object value) {
            return new Written(Unicode.wellFormed(unescaped(value, false)));
        }

        /** Values stay out of logs. */
        @Override
        public String toString() {
            return "JSON";
        }
    }

    /** The record as it was received, in a form that can be sent again; its raw text if it is malformed. */
    public static String of(InputRecord record) {
        return switch (record) {
            case InputRecord.Malformed malformed -> malformed.text();
            case InputRecord.Parsed parsed -> replayable(parsed);
        };
    }

    private static String replayable(InputRecord.Parsed parsed) {
        Map<String, @Nullable Object> fields = parsed.fields().toMap();
        if (!parsed.origin().isChange() && !parsed.delete()) {
            return write(fields, true);
        }
        Map<String, Object> event = new LinkedHashMap<>();
        String write = parsed.origin() == InputRecord.Origin.AMENDMENT ? "u" : "c";
        event.put("op", parsed.delete() ? "d" : write);
        event.put(parsed.delete() ? "before" : "after", fields);
        return write(event, true);
    }

    /**
     * Any typed value. Times are ISO 8601 text, and bytes are Base64.
     *
     * @throws Rejected if a part of it has no JSON form
     */
    public static String of(@Nullable Object value) {
        return value instanceof Written written ? written.text() : write(value, false);
    }

    /**
     * One JSON value, as a {@code Map}, {@code List}, {@code String}, {@code Boolean}, {@code Long} or
     * {@code BigDecimal}.
     *
     * @throws Rejected if the text is anything else, repeats a key, or is past a {@linkplain Limits limit}
     */
    public static @Nullable Object parse(String text) {
        try (JsonParser parser = JsonValues.FACTORY.createParser(text)) {
            Object value = new JsonValues(parser, false).read(parser.nextToken(), 0);
            if (parser.nextToken() != null) {
                throw JsonValues.malformed("More text follows the JSON value. Remove it.");
            }
            return value;
        } catch (JsonProcessingException failure) {
            throw JsonValues.fault(failure);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    /** As much of a value as JSON can hold: the parts that it cannot are replaced by the reason. */
    static String ofFaulty(@Nullable Object value) {
        try {
            return write(value, true);
        } catch (Rejected tooDeep) {
            return of(tooDeep.getMessage());
        }
    }

    private static String write(@Nullable Object value, boolean forgiving) {
        return escapeLoneSurrogates(unescaped(value, forgiving));
    }

    private static String unescaped(@Nullable Object value, boolean forgiving) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JsonValues.FACTORY.createGenerator(text)) {
            write(json, value, 0, forgiving);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    private static void write(JsonGenerator json, @Nullable Object given, int depth, boolean forgiving)
            throws IOException {
        if (depth > 2 * Limits.NESTING) {
            throw Limits.tooDeep();
        }
        switch (jsonValue(given, forgiving)) {
            case null -> json.writeNull();
            case String text -> json.writeString(text);
            case Boolean flag -> json.writeBoolean(flag);
            case Number number -> write(json, number);
            case Map<?, ?> fields -> {
                json.writeStartObject();
                for (Map.Entry<?, ?> field : fields.entrySet()) {
                    json.writeFieldName(String.valueOf(field.getKey()));
                    write(json, field.getValue(), depth + 1, forgiving);
                }
                json.writeEndObject();
            }
            case List<?> elements -> {
                json.writeStartArray();
                for (Object element : elements) {
                    write(json, element, depth + 1, forgiving);
                }
                json.writeEndArray();
            }
            case Object other -> write(json, other, depth + 1, forgiving);
        }
    }

    private static @Nullable Object jsonValue(@Nullable Object given, boolean forgiving) {
        try {
            Object value = JavaValues.plain(given);
            boolean isJson = value instanceof String
                    || value instanceof Number
                    || value instanceof Boolean
                    || value instanceof Map
                    || value instanceof List;
            return value == null || isJson ? value : JavaValues.asJson(value);
        } catch (Rejected unreadable) {
            if (forgiving) {
                return unreadable.getMessage();
            }
            throw unreadable;
        }
    }

    private static void write(JsonGenerator json, Number number) throws IOException {
        if (number instanceof Long whole) {
            json.writeNumber(whole);
        } else if (number instanceof BigDecimal decimal) {
            boolean isShort = Math.abs((long) decimal.scale()) < Limits.NUMBER_DIGITS / 2;
            json.writeNumber(isShort ? decimal.toPlainString() : decimal.toString());
        } else if (Double.isFinite(number.doubleValue())) {
            json.writeNumber(number.toString());
        } else {
            json.writeString(number.toString());
        }
    }

    /** No charset can encode them, so unescaped they would turn into question marks. */
    private static String escapeLoneSurrogates(String json) {
        int lone = Unicode.loneSurrogate(json, 0);
        if (lone < 0) {
            return json;
        }
        StringBuilder escaped = new StringBuilder();
        int from = 0;
        for (; lone >= 0; lone = Unicode.loneSurrogate(json, from)) {
            escaped.append(json, from, lone).append("\\u").append(HexFormat.of().toHexDigits(json.charAt(lone)));
            from = lone + 1;
        }
        return escaped.append(json, from, json.length()).toString();
    }
}
