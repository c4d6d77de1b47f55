package io.github.camelupsert.producer;

import io.github.camelupsert.engine.Chunk;
import io.github.camelupsert.engine.Entry;
import io.github.camelupsert.engine.Plan;
import io.github.camelupsert.engine.Scope;
import io.github.camelupsert.engine.Submission;
import io.github.camelupsert.model.Key;
import io.github.camelupsert.options.Options;
import io.github.camelupsert.plan.Destination;
import io.github.camelupsert.result.Report;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Feeds one message's chunks to the engine, only a few ahead of the store, and reports them in order. */
final class Load {

    private static final Logger LOG = LoggerFactory.getLogger(Load.class);
    private static final long PROGRESS_INTERVAL = TimeUnit.SECONDS.toNanos(10);

    private final Destination destination;
    private final Options options;
    private final Scope scope;
    private final Submission submission;
    private final Report report;
    private final Deque<Chunk> inFlight = new ArrayDeque<>(4);
    private @Nullable MissingRows missingRows;
    private long nextIndex;
    private long lastProgress = System.nanoTime();

    Load(Destination destination, Scope scope, Submission submission, Report report) {
        this.destination = destination;
        this.options = destination.site().options();
        this.scope = scope;
        this.submission = submission;
        this.report = report;
    }

    /** Returns when nothing is in flight any more. Whatever goes wrong fails the submission. */
    void run(Intake intake, BooleanSupplier endsAbruptly) {
        try {
            stage(() -> {
                for (Chunk chunk = intake.next(); chunk != null; chunk = intake.next()) {
                    // A chunk that may be the only one, such as a consumer's page, would leave connections idle.
                    boolean first = intake.count() == chunk.entries().size();
                    boolean alone = (first || intake.isExhausted()) && inFlight.isEmpty() && scope.isPlain();
                    List<Chunk> parts = alone ? chunk.halves() : List.of(chunk);
                    for (int i = 0; i < parts.size(); i++) {
                        submit(parts.get(i), intake.isExhausted() && i == parts.size() - 1);
                    }
                }
            });
            stage(report::checkRejects);
            Plan plan = intake.plan();
            if (options.values().isDeleteMissing() && plan != null) {
                stage(() -> delete(
                        missingRows(plan).keys(report.tally(), endsAbruptly.getAsBoolean()), plan, intake.count()));
            }
        } finally {
            if (missingRows != null) {
                missingRows.close();
            }
        }
    }

    /** Runs a stage unless the message has failed. The records submitted before a failure are still written. */
    private void stage(Runnable work) {
        if (submission.failure() != null) {
            return;
        }
        Throwable failure = null;
        try {
            work.run();
        } catch (RuntimeException | Error thrown) {
            failure = thrown;
        }
        while (!inFlight.isEmpty()) {
            collect(inFlight.remove());
        }
        if (failure != null) {
            submission.fail(failure);
        }
    }

    private void delete(Iterable<Key> missing, Plan plan, long firstIndex) {
        nextIndex = firstIndex;
        Iterable<Key> left = plan.rules().model().selfReferencing() ? deleteChildrenFirst(missing, plan) : missing;
        for (Iterator<Key> keys = left.iterator(); !submission.isStopped() && keys.hasNext(); ) {
            submit(deletes(keys, plan, submission), false);
        }
    }

    /** Refused rows may be held only by others that go too, so they are tried while that helps. Returns the rest. */
    private List<Key> deleteChildrenFirst(Iterable<Key> missing, Plan plan) {
        Iterable<Key> left = missing;
        while (true) {
            long settled = report.tally().total();
            List<Key> refused = new ArrayList<>();
            for (Iterator<Key> keys = left.iterator(); !submission.isStopped() && keys.hasNext(); ) {
                refused.addAll(tryDeletes(keys, plan));
            }
            if (report.tally().total() == settled) {
                return refused;
            }
            // Children tend to have later keys than their parents.
            left = refused.reversed();
        }
    }

    /** Deletes one batch, and returns the refused keys in place of reporting them. */
    private List<Key> tryDeletes(Iterator<Key> keys, Plan plan) {
        Submission trial = new Submission(false);
        Chunk chunk = deletes(keys, plan, trial);
        destination.dispatcher().submit(chunk, scope, true);
        chunk.await();
        Throwable failure = trial.failure();
        if (failure != null) {
            submission.fail(failure);
        }
        report(chunk.entries().stream().filter(entry -> !entry.isRejected()).toList(), plan);
        return chunk.entries().stream()
                .filter(Entry::isRejected)
                .map(entry -> Objects.requireNonNull(entry.key(plan.binder())))
                .toList();
    }

    private Chunk deletes(Iterator<Key> keys, Plan plan, Submission owner) {
        List<Entry> entries = new ArrayList<>();
        while (entries.size() < plan.tuning().batchSize() && keys.hasNext()) {
            entries.add(new Entry(owner, nextIndex++, keys.next()));
        }
        return new Chunk(plan, entries, 0);
    }

    private void submit(Chunk chunk, boolean last) {
        inFlight.add(chunk);
        destination.dispatcher().submit(chunk, scope, last);
        while (!inFlight.isEmpty()
                && (inFlight.size() > chunk.plan().tuning().parallelism()
                        || inFlight.element().isDone()
                        || crowdsTheHeap())) {
            collect(inFlight.remove());
        }
    }

    /** A record in flight is held several times over: as read, as sent, and as the store has it. */
    private boolean crowdsTheHeap() {
        return inFlight.stream().mapToLong(Chunk::weight).sum()
                > Runtime.getRuntime().maxMemory() / 32;
    }

    private void collect(Chunk chunk) {
        chunk.await();
        try {
            report(chunk.entries(), chunk.plan());
            if (options.values().isDeleteMissing() && submission.failure() == null) {
                missingRows(chunk.plan()).note(chunk);
            }
        } catch (RuntimeException failure) {
            submission.fail(failure);
        }
        if (System.nanoTime() - lastProgress >= PROGRESS_INTERVAL) {
            lastProgress = System.nanoTime();
            LOG.info("{} records so far for {}: {}", report.tally().total(), options.entity(), report.tally());
        }
    }

    private void report(List<Entry> entries, Plan plan) {
        report.add(entries, plan);
        if (scope.transaction() == null) {
            report.sendEvents();
        }
    }

    private MissingRows missingRows(Plan plan) {
        if (missingRows == null) {
            missingRows = new MissingRows(plan, options, scope.transaction());
        }
        return missingRows;
    }
}
