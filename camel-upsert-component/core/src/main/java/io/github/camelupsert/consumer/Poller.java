package io.github.camelupsert.consumer;

import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.Optional;
import java.util.concurrent.Executor;

/** Follows one source for one run: each poll delivers what changed, and moves the cursor behind what arrived. */
final class Poller implements AutoCloseable {

    private final Duration lookback;
    private final PageSize pageSize;
    private final Executor reader;
    private final Saver saver;
    private final Emitted emitted = new Emitted();
    private final Strays strays = new Strays();
    private final Lag lag = new Lag();
    private Cursor cursor;

    /** Keeps the cursor beyond this run. */
    @FunctionalInterface
    interface Saver {
        void save(Source source, Cursor cursor);
    }

    /** @param reader where pages are read ahead */
    Poller(Cursor saved, Saver saver, Duration lookback, PageSize pageSize, Executor reader) {
        this.cursor = saved;
        this.saver = saver;
        this.lookback = lookback;
        this.pageSize = pageSize;
        this.reader = reader;
    }

    /** Delivers up to {@code maxPages} pages, and says how many. After a failure, the next poll takes up from there. */
    int poll(Source source, int maxPages, Receiver receiver) throws Exception {
        Temporal clock = source.clock();
        Cursor from = cursor.notBeyond(clock);
        lag.sourceShows(clock);
        lag.deliveredUpTo(from.mark());
        strays.search(source, from.floor(lookback), receiver);
        int delivered = 0;
        try (Pass pass = new Pass(source, from, clock, lookback, emitted, pageSize, reader)) {
            Pass.Page page = pass.next(receiver::isOpen);
            if (page == null && receiver.isOpen()) {
                moveTo(pass.reached(), pass, source);
            }
            while (page != null && receiver.isOpen()) {
                Pass.Page following = delivered + 1 < maxPages ? pass.next(receiver::isOpen) : null;
                receiver.page(page.rows(), delivered++, following == null);
                pass.delivered();
                moveTo(following == null ? pass.reached() : page.cursor(), pass, source);
                page = following;
            }
            pass.throwFailure();
        }
        return delivered;
    }

    Optional<Duration> lag() {
        return lag.get();
    }

    /** How many rows are remembered. */
    long remembered() {
        return emitted.size();
    }

    @Override
    public void close() {
        emitted.close();
        strays.close();
    }

    private void moveTo(Cursor reached, Pass pass, Source source) {
        if (!reached.equals(cursor)) {
            saver.save(source, reached);
            cursor = reached;
        }
        lag.deliveredUpTo(reached.unfinished() == null ? pass.began() : reached.mark());
        emitted.sweep(reached.floor(lookback));
    }
}
