package io.github.camelupsert.typing;

import io.github.camelupsert.input.InputRecord.Origin;
import io.github.camelupsert.model.FieldType;
import io.github.camelupsert.model.Rejected;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Tells a number that a change event writes as text from a decimal in Base64, whose scale went with the schema. A text
 * such as {@code 1234} can be either, and is taken for what the last text for a field of its type could only be.
 */
final class ChangeNumbers {

    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]{2,}+={0,2}");

    private final Numbers numbers;
    private final Set<FieldType> sentInBase64 = ConcurrentHashMap.newKeySet();

    ChangeNumbers(Numbers numbers) {
        this.numbers = numbers;
    }

    /** The conversion, made to reject Base64 if the records are change events. */
    UnaryOperator<Object> guard(FieldType type, Origin origin, UnaryOperator<Object> toNumber) {
        if (!origin.isChange()) {
            return toNumber;
        }
        return value -> value instanceof String text ? convert(text, type, toNumber) : toNumber.apply(value);
    }

    private Object convert(String text, FieldType type, UnaryOperator<Object> toNumber) {
        if (text.length() % 4 != 0 || !BASE64.matcher(text).matches()) {
            Object number = toNumber.apply(text);
            sentInBase64.remove(type);
            return number;
        }
        if (sentInBase64.contains(type)) {
            throw inBase64();
        }
        try {
            return toNumber.apply(text);
        } catch (Rejected fault) {
            if (numbers.parse(text) != null) {
                throw fault;
            }
            sentInBase64.add(type);
            throw inBase64();
        }
    }

    private static RuntimeException inBase64() {
        return Faults.invalid("The text seems to be a decimal in Base64, whose scale would be a guess. Keep the events'"
                + " schema, or set decimal.format=NUMERIC on the converter or decimal.handling.mode=string on the"
                + " connector.");
    }
}
