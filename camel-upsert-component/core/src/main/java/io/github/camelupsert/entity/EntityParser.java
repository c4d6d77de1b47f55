package io.github.camelupsert.entity;

import io.github.camelupsert.ErrorCode;
import io.github.camelupsert.input.JavaValues;
import io.github.camelupsert.input.Limits;
import io.github.camelupsert.model.Rejected;
import io.github.camelupsert.model.Unicode;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the two JSON forms of an entity share: everything but attributes and the ends of relationships. */
abstract class EntityParser {

    static final String ACTION = "action";
    static final String DELETE = "delete";

    private static final Set<String> CONTEXT_FIELDS = Set.of("context", "attributes", "relationships", ACTION);

    private final String heading;
    final EntitySchema schema;

    EntityParser(String heading, EntitySchema schema) {
        this.heading = heading;
        this.schema = schema;
    }

    abstract Attribute attribute(@Nullable Object json, AttributeModel model, Place place);

    abstract Relationship relationship(Map<?, ?> json, Map<String, AttributeModel> models, Place place);

    /** Reads the top level of an entity, whose attributes, relationships and contexts are in {@code data}. */
    final Entity entity(Map<?, ?> json, Map<?, ?> data, Place dataPlace) {
        Object type = json.get("type");
        if (type != null && !type.equals(schema.type())) {
            throw Faults.invalid(
                    Place.ROOT.at("type"), "is not " + schema.type() + ". Send the record to its own type's endpoint");
        }
        if (json.get(ACTION) != null || new Tree(json).at("properties", ACTION).exists()) {
            throw wholeEntityAction();
        }
        List<Context> contexts = new ArrayList<>();
        Place place = dataPlace.at("contexts");
        for (Object context : entries(data.get("contexts"), place)) {
            contexts.add(context(context, place.at(contexts.size())));
        }
        return named(json.get("id"), json.get("name"), content(data, schema.content(), dataPlace), contexts);
    }

    final Entity named(@Nullable Object id, @Nullable Object name, Content content, List<Context> contexts) {
        return new Entity(
                id(id, Place.ROOT.at("id")),
                text(name, Place.ROOT.at("name"), Entity.MAX_NAME_LENGTH),
                schema.type(),
                content,
                contexts);
    }

    final Rejected wholeEntityAction() {
        return fault(
                Place.ROOT.at(ACTION),
                "is not allowed: an entity is never deleted as a whole. Put it on an attribute, relationship or row");
    }

    private Context context(@Nullable Object json, Place place) {
        Map<?, ?> entry = object(json, place);
        allowOnly(entry, CONTEXT_FIELDS, place);
        Place at = place.at("context");
        Map<String, String> selector = new TreeMap<>();
        object(entry.get("context"), at)
                .forEach((name, value) -> selector.put(String.valueOf(name), required(value, at.at(name))));
        if (selector.isEmpty()) {
            throw fault(at, "is missing. Name the context, as in {\"country\": \"Norway\"}");
        }
        return new Context(selector, content(entry, schema.contentIn(selector), place), isDelete(entry, place));
    }

    /** Refuses other fields, in a form that has none. */
    void allowOnly(Map<?, ?> json, Set<String> names, Place place) {}

    private Content content(Map<?, ?> json, ContentModel model, Place place) {
        Map<String, List<Relationship>> relationships = new LinkedHashMap<>();
        Place all = place.at("relationships");
        object(json.get("relationships"), all).forEach((key, given) -> {
            String name = String.valueOf(key);
            List<Relationship> links = new ArrayList<>();
            for (Object entry : entries(given, all.at(name))) {
                Place at = all.at(name).at(links.size());
                links.add(relationship(object(entry, at), model.linkAttributes(name), at));
            }
            if (!links.isEmpty()) {
                relationships.put(name, links);
            }
        });
        return new Content(attributes(json, "attributes", model.attributes(), place), relationships);
    }

    final Map<String, Attribute> attributes(
            Map<?, ?> holder, String field, Map<String, AttributeModel> models, Place holderPlace) {
        Place place = holderPlace.at(field);
        return attributes(object(holder.get(field), place), Set.of(), models, place);
    }

    final Map<String, Attribute> attributes(
            Map<?, ?> json, Collection<String> skipped, Map<String, AttributeModel> models, Place place) {
        return attributes(json, skipped, models, place, this::attribute);
    }

    final Map<String, Attribute> attributes(
            Map<?, ?> json, Collection<String> skipped, Map<String, AttributeModel> models, Place place, Form form) {
        Map<String, Attribute> attributes = new LinkedHashMap<>(json.size() * 2);
        for (Map.Entry<?, ?> field : json.entrySet()) {
            String given = String.valueOf(field.getKey());
            if (!skipped.contains(given)) {
                String name = nameIn(models, given);
                Attribute attribute = form.read(field.getValue(), AttributeModel.in(models, name), place.at(given));
                boolean saysNothing = attribute.isEmpty() && attribute.action() == Attribute.Action.MERGE;
                if (!saysNothing && attributes.put(name, attribute) != null) {
                    throw fault(place.at(given), "is a second spelling of " + name + ". Give only one");
                }
            }
        }
        return attributes;
    }

    /** The model's name for an attribute. */
    String nameIn(Map<String, AttributeModel> models, String given) {
        return given;
    }

    boolean isDelete(Map<?, ?> json, Place place) {
        Object action = json.get(ACTION);
        if (action != null && !action.equals(DELETE)) {
            throw fault(place.at(ACTION), "can only be \"delete\"");
        }
        return action != null;
    }

    final Map<?, ?> object(@Nullable Object json, Place place) {
        if (json instanceof Map<?, ?> object) {
            return object;
        }
        if (json != null) {
            throw fault(place, "must be an object");
        }
        return Map.of();
    }

    List<?> entries(@Nullable Object json, Place place) {
        if (json instanceof List<?> list) {
            return list;
        }
        if (json != null) {
            throw fault(place, "must be an array");
        }
        return List.of();
    }

    final @Nullable String id(@Nullable Object json, Place place) {
        return text(json, place, Entity.MAX_ID_LENGTH);
    }

    final String required(@Nullable Object json, Place place) {
        String text = optional(json, place);
        if (text == null) {
            throw fault(place, "is missing");
        }
        return text;
    }

    final @Nullable String optional(@Nullable Object json, Place place) {
        return text(json, place, Integer.MAX_VALUE);
    }

    private @Nullable String text(@Nullable Object json, Place place, int maxLength) {
        if (json == null) {
            return null;
        }
        String text = String.valueOf(JavaValues.text(scalar(json, place)));
        if (text.length() > maxLength) {
            throw Faults.at(heading, ErrorCode.LIMIT_EXCEEDED, place, "is longer than " + maxLength + " characters");
        }
        if (Unicode.loneSurrogate(text, 0) >= 0) {
            throw Faults.at(heading, ErrorCode.INVALID_VALUE, place, "holds half of a surrogate pair");
        }
        return text.isBlank() ? null : text;
    }

    /** Text, a boolean, a {@code Long}, a {@code BigDecimal}, or a Java time that the model has yet to type. */
    final Object scalar(Object json, Place place) {
        Object value = JavaValues.plain(json);
        if (value instanceof Double || value instanceof Float) {
            if (!Double.isFinite(((Number) value).doubleValue())) {
                throw fault(place, "is not a finite number");
            }
            return new BigDecimal(value.toString());
        }
        if (value instanceof String || value instanceof Long || value instanceof Boolean || value instanceof Temporal) {
            return value;
        }
        if (value instanceof Number) {
            return Limits.checked(value instanceof BigDecimal exact ? exact : new BigDecimal(value.toString()));
        }
        String text = value == null || value instanceof Map || value instanceof List ? null : JavaValues.text(value);
        if (text == null) {
            throw fault(place, "must be text, a number or a boolean");
        }
        return value instanceof TemporalAccessor ? value : text;
    }

    final Rejected fault(Place place, String predicate) {
        return Faults.at(heading, ErrorCode.MALFORMED, place, predicate);
    }

    /** Reads one attribute. */
    interface Form {
        Attribute read(@Nullable Object json, AttributeModel model, Place place);
    }
}
