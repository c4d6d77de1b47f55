package io.github.camelupsert.engine;

import io.github.camelupsert.WriteMode;
import io.github.camelupsert.model.Field;
import io.github.camelupsert.model.Patch;
import io.github.camelupsert.model.Rejected;
import io.github.camelupsert.model.Row;
import io.github.camelupsert.spi.Match;
import io.github.camelupsert.spi.Session;
import io.github.camelupsert.spi.Sessions;
import io.github.camelupsert.spi.StoreFault;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * Writes without reading while records keep turning out new, or keep changing their rows. A shortcut settles only what
 * its guarded write proves, and leaves every other record, whatever the reason, to a round that reads.
 */
final class Shortcuts {

    private final Rules rules;
    private final Decider decider;
    private final Lookup lookup;
    private final KeyHasher hasher;
    private final boolean mayInsert;
    private final boolean mayOverwrite;
    private final List<String> immutable;
    private final Streak allNew = new Streak();
    private final Streak mostChanged = new Streak();
    private final Streak loneWrites = new Streak();

    /** @param detailed whether anyone asks which fields changed, or how the store spells a key */
    Shortcuts(Sessions sessions, Rules rules, Decider decider, Lookup lookup, KeyHasher hasher, boolean detailed) {
        this.rules = rules;
        this.decider = decider;
        this.lookup = lookup;
        this.hasher = hasher;
        boolean unique = rules.access().unique();
        this.mayInsert = unique && sessions.allowsBlindInserts() && rules.mode() != WriteMode.UPDATE;
        this.mayOverwrite = unique && sessions.allowsOverwrites() && !detailed && setsEveryField(rules);
        this.immutable = rules.model().fields().stream()
                .filter(field -> field.is(Field.Trait.IMMUTABLE))
                .map(Field::name)
                .filter(name -> rules.access().keys().stream()
                        .noneMatch(key -> key.name().equals(name)))
                .toList();
    }

    /** What the records so far say of the next ones. */
    private enum Guess {
        NONE,
        ALL_NEW,
        MOST_CHANGED,
        /** Lone records that are new or changed, in no foreseeable order. */
        NEW_OR_CHANGED
    }

    /** Whether the records so far speak for any shortcut. */
    boolean arePromising() {
        return guess() != Guess.NONE;
    }

    /** Takes a shortcut if one looks promising, which uses up the session. */
    boolean take(Session session, List<Entry> entries) {
        return switch (guess()) {
            case NONE -> false;
            case ALL_NEW -> writeAll(session, entries, true);
            case MOST_CHANGED -> writeAll(session, entries, false);
            case NEW_OR_CHANGED -> overwriteElseInsert(session, entries);
        };
    }

    /** Learns from a round that has read and decided. */
    void observe(List<Entry> entries, Slot[] slots) {
        int known = 0;
        int changed = 0;
        for (Slot slot : slots) {
            known += slot.wasStored() ? 1 : 0;
            changed += slot.wasStored() && slot.isDirty() ? 1 : 0;
        }
        allNew.note(known == 0, slots.length);
        if (slots.length == 1) {
            loneWrites.note(slots[0].isDirty(), 1);
        }
        // What an overwrite left over says nothing of the records to come.
        if (!entries.get(0).leftOver) {
            mostChanged.note(isMost(changed, entries), slots.length);
        }
    }

    private Guess guess() {
        if (mayInsert && allNew.holds()) {
            return Guess.ALL_NEW;
        }
        if (mayOverwrite && mostChanged.holds()) {
            return Guess.MOST_CHANGED;
        }
        return mayInsert && mayOverwrite && loneWrites.holds() ? Guess.NEW_OR_CHANGED : Guess.NONE;
    }

    private boolean writeAll(Session session, List<Entry> entries, boolean inserts) {
        if (!entries.stream().allMatch(Shortcuts::isPlain) || !(inserts || areOverwrites(entries))) {
            return false;
        }
        if (!write(session, entries, inserts)) {
            (inserts ? allNew : mostChanged).note(false, 0);
            return true;
        }
        int left = BatchRun.pending(entries).size();
        // One known key fails all the inserts, but a row that needs no change costs the overwrites little.
        (inserts ? allNew : mostChanged).note(inserts ? left == 0 : isMost(entries.size() - left, entries), 0);
        return true;
    }

    /** Takes one of the two steps. A change then costs one round trip, and a new row no more than with a read. */
    private boolean overwriteElseInsert(Session session, List<Entry> entries) {
        Entry lone = entries.getFirst();
        if (entries.size() > 1 || lone.patch().delete() || lone.doubted != null || !areOverwrites(entries)) {
            return false;
        }
        boolean inserts = lone.leftOver;
        if (!write(session, entries, inserts) || (inserts && lone.isPending())) {
            loneWrites.note(false, 0);
        } else if (!lone.isPending()) {
            allNew.note(inserts, 1);
            mostChanged.note(!inserts, 1);
        }
        return true;
    }

    /** Returns false if the store refused, which proves nothing without a read. */
    private boolean write(Session session, List<Entry> entries, boolean inserts) {
        try {
            if (inserts) {
                insert(session, entries);
            } else {
                overwrite(session, entries);
            }
            return true;
        } catch (Rejected unproven) {
            return false;
        }
    }

    private void insert(Session session, List<Entry> entries) {
        Round round = new Round(decider);
        round.decide(entries, lookup.slots(session, entries, null));
        if (round.isClean()) {
            round.write(session, false);
            round.settle();
        }
    }

    private void overwrite(Session session, List<Entry> entries) {
        try {
            BitSet changed =
                    session.overwrite(entries.stream().map(Entry::patch).toList());
            for (int i = 0; i < entries.size(); i++) {
                entries.get(i).leftOver = true;
                if (changed.get(i)) {
                    entries.get(i).settle(Verdict.UPDATED);
                }
            }
        } catch (StoreFault fault) {
            if (fault.kind() == StoreFault.Kind.IN_DOUBT) {
                entries.forEach(this::doubt);
            }
            throw fault;
        }
    }

    private void doubt(Entry entry) {
        Slot slot = new Slot(entry.patch().key(), Match.Miss.NONE, rules.model().isOpen());
        slot.change(entry.patch().row(), new Rows());
        slot.entries().add(entry);
        entry.proposed = Verdict.UPDATED;
        entry.doubted = slot;
    }

    private boolean areOverwrites(List<Entry> entries) {
        for (Entry entry : entries) {
            Patch patch = entry.patch();
            if (decider.mayAffectOtherRows(patch) || (rules.model().isOpen() && merges(patch.row()))) {
                return false;
            }
            for (String name : immutable) {
                if (patch.row().has(name)) {
                    return false;
                }
            }
        }
        return entries.size() == 1
                || !hasher.footprint(entries.stream()
                                .map(entry -> entry.patch().key())
                                .toList())
                        .mayRepeat();
    }

    private static boolean isPlain(Entry entry) {
        return !entry.patch().delete() && entry.doubted == null && !entry.leftOver;
    }

    private static boolean merges(Row row) {
        for (int i = 0; i < row.shape().size(); i++) {
            if (row.at(i) instanceof Map) {
                return true;
            }
        }
        return false;
    }

    private static boolean isMost(int count, List<Entry> entries) {
        return count * 4L >= entries.size() * 3L;
    }

    private static boolean setsEveryField(Rules rules) {
        return (rules.mode() == WriteMode.UPSERT || rules.mode() == WriteMode.UPDATE)
                && rules.merger() == null
                && rules.softDelete() == null
                && rules.insertOnlyFields().isEmpty()
                && rules.updateFields().isEmpty()
                && rules.compareIgnoreFields().isEmpty();
    }
}
