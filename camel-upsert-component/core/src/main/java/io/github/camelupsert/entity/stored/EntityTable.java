package io.github.camelupsert.entity.stored;

import io.github.camelupsert.UpsertException;
import io.github.camelupsert.entity.Entity;
import io.github.camelupsert.entity.EntityRows;
import io.github.camelupsert.entity.StoredForm;
import io.github.camelupsert.input.JsonText;
import io.github.camelupsert.model.EntityModel;
import io.github.camelupsert.model.Field;
import io.github.camelupsert.model.FieldType;
import io.github.camelupsert.model.Rejected;
import io.github.camelupsert.model.Row;
import io.github.camelupsert.model.Shape;
import io.github.camelupsert.spi.Access;
import io.github.camelupsert.spi.Session;
import io.github.camelupsert.spi.Sessions;
import io.github.camelupsert.spi.Stored;
import io.github.camelupsert.spi.Target;
import io.github.camelupsert.spi.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table or collection of entities, as the engine sees it: rows that hold an {@link Entity} where the store has a
 * document, under the same names on every store.
 */
public final class EntityTable implements Sessions {

    /** A row's field that is never stored, and says what a record changed. */
    static final String CHANGE = "change";

    private final Columns columns;
    private final String name;
    private final boolean dryRun;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final Sessions real;
    private final StoredForm form;
    private final Shape shape;
    private final Shape storedShape;

    /** A view of a target that has all these columns. */
    public EntityTable(Target target, Columns columns, boolean dryRun) {
        this.columns = columns;
        this.name = target.model().name();
        this.dryRun = dryRun;
        List<String> names = new ArrayList<>();
        for (Field wanted : columns.fields()) {
            fields.put(wanted.name(), find(target, wanted.name()).orElseThrow());
            names.add(wanted.name().equals(Columns.DOCUMENT) ? EntityRows.ENTITY : wanted.name());
        }
        names.add(CHANGE);
        this.shape = Shape.of(names);
        this.storedShape = Shape.of(fields.values().stream().map(Field::name).toList());
        this.real = target.sessions(new Access(List.of(field(Columns.ID)), true, null));
        this.form = new StoredForm(columns.schema());
    }

    /** A target's own field for one of the {@link Columns}, in whatever case it spells the name. */
    public static Optional<Field> find(Target target, String column) {
        if (target.model().isOpen()) {
            return target.field(column);
        }
        return target.model().fields().stream()
                .filter(field -> field.name().equalsIgnoreCase(column))
                .findFirst();
    }

    /** The model of the rows that the engine sees. */
    public EntityModel model() {
        List<Field> seen = shape.names().stream()
                .map(each -> each.equals(Columns.ID)
                        ? field(each).at(each, List.of(each))
                        : Field.of(each, new FieldType.Any()))
                .toList();
        List<String> key = List.of(Columns.ID);
        return new EntityModel(name, seen, null, key, List.of(key), List.of(), false, false);
    }

    @Override
    public Session open(@Nullable Transaction transaction) {
        return new EntitySession(this, transaction);
    }

    @Override
    public boolean allowsBlindInserts() {
        return columns.ruleFinders().isEmpty() && real.allowsBlindInserts();
    }

    Columns columns() {
        return columns;
    }

    String name() {
        return name;
    }

    boolean isDryRun() {
        return dryRun;
    }

    Shape shape() {
        return shape;
    }

    Session openReal(@Nullable Transaction transaction) {
        return real.open(transaction);
    }

    /** The store's field for a column. */
    Field field(String column) {
        return Objects.requireNonNull(fields.get(column));
    }

    /** A row of the store as the engine sees it. Its guard is the row as it was read. */
    Stored decode(Stored stored) {
        @Nullable Object[] values = new Object[shape.size()];
        for (int i = 0; i < storedShape.size(); i++) {
            values[i] = stored.row().get(storedShape.name(i));
        }
        if (!(values[shape.positionOf(Columns.VERSION)] instanceof Number version)) {
            throw unreadable("has no " + Columns.VERSION + ". Keep other data in a table of its own");
        }
        if (version.longValue() > Columns.FORMAT_VERSION) {
            throw unreadable("has format version " + version + ", and this release reads up to "
                    + Columns.FORMAT_VERSION + ". Upgrade camel-upsert");
        }
        int document = shape.positionOf(EntityRows.ENTITY);
        values[document] = entity(
                values[document],
                values[shape.positionOf(Columns.ID)],
                values[shape.positionOf(Finder.BY_NAME.column())]);
        return new Stored(new Row(shape, values), stored);
    }

    /**
     * The engine's row as the store takes it.
     *
     * @param isNew whether the row is inserted, so that a null is left out
     */
    Row encode(Row row, boolean isNew) {
        @Nullable Object[] values = new Object[storedShape.size()];
        int position = 0;
        for (Field field : fields.values()) {
            Object value = row.lookUp(shape.name(position));
            if (value instanceof Entity entity) {
                value = document(entity, field);
            } else if (value == null) {
                value = isNew ? Row.ABSENT : null;
            } else if (Row.isPresent(value)) {
                value = field.check().check(value);
            }
            values[position++] = value;
        }
        return new Row(storedShape, values);
    }

    private Object document(Entity entity, Field field) {
        Map<String, @Nullable Object> json = form.write(entity);
        Object checked = field.check().check(field.type() instanceof FieldType.Text ? JsonText.of(json) : json);
        return field.type() instanceof FieldType.Json ? JsonText.Written.of(checked) : checked;
    }

    private Entity entity(@Nullable Object document, @Nullable Object id, @Nullable Object entityName) {
        try {
            Object json = document instanceof String text ? JsonText.parse(text) : document;
            if (!(json instanceof Map<?, ?> object)) {
                throw unreadable("has no document. Remove or repair the row");
            }
            return form.read(id, entityName, object);
        } catch (Rejected damaged) {
            throw unreadable("is damaged. " + damaged.getMessage());
        }
    }

    private UpsertException unreadable(String predicate) {
        return new UpsertException("An entity stored in " + name + " " + predicate);
    }
}
