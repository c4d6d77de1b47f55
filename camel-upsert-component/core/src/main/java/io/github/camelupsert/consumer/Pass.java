package io.github.camelupsert.consumer;

import io.github.camelupsert.model.Key;
import io.github.camelupsert.model.Row;
import io.github.camelupsert.scan.Query;
import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One reading of the rows from the cursor's floor to the end, handed out as pages of those that changed. */
final class Pass implements AutoCloseable {

    private final Source source;
    private final Duration lookback;
    private final Emitted emitted;
    private final Temporal began;
    private final ReadAhead pages;
    private final Deque<Page> undelivered = new ArrayDeque<>();
    private final boolean whole;
    private Cursor reached;
    private long rowsRead;
    private @Nullable RuntimeException failure;

    /** Changed rows, and the cursor that holds once they are delivered. */
    record Page(List<Row> rows, Cursor cursor) {}

    Pass(
            Source source,
            Cursor from,
            Temporal clock,
            Duration lookback,
            Emitted emitted,
            PageSize size,
            Executor reader) {
        this.source = source;
        this.lookback = lookback;
        this.emitted = emitted;
        this.reached = from;
        Cursor.Unfinished unfinished = from.unfinished();
        this.whole = unfinished == null;
        this.began = unfinished == null ? clock : unfinished.began();
        Query window = source.since(from.floor(lookback)).andPresent(source.keys());
        Key after = unfinished == null ? null : unfinished.after();
        this.pages = new ReadAhead(source.pages(window, source.order(), after), size, reader);
    }

    /** The source's clock when the pass began. */
    Temporal began() {
        return began;
    }

    /** The cursor that holds once every page handed out is delivered. */
    Cursor reached() {
        return reached;
    }

    /** The next page with a change; null at the end, after a {@linkplain #throwFailure failure}, or once unwanted. */
    @Nullable
    Page next(BooleanSupplier wanted) {
        while (pages.hasNext() && wanted.getAsBoolean()) {
            List<Row> rows;
            try {
                rows = pages.next();
            } catch (RuntimeException unread) {
                if (rowsRead == 0) {
                    throw unread;
                }
                failure = unread;
                return null;
            }
            reached = cursorBehind(rows);
            rowsRead += rows.size();
            if (whole && !pages.hasNext()) {
                emitted.windowHolds(rowsRead);
            }
            Page page = new Page(emitted.select(rows, source, reached.floor(lookback)), reached);
            if (!page.rows().isEmpty()) {
                undelivered.add(page);
                return page;
            }
        }
        return null;
    }

    /** A failed read is held back, so that what was read before it is delivered and need not be read again. */
    void throwFailure() {
        if (failure != null) {
            throw failure;
        }
    }

    /** Notes that the oldest page handed out has arrived. */
    void delivered() {
        undelivered.remove();
    }

    @Override
    public void close() {
        undelivered.forEach(page -> emitted.forget(page.rows(), source));
        pages.close();
    }

    private Cursor cursorBehind(List<Row> rows) {
        Temporal mark = reached.mark();
        for (Row row : rows.reversed()) {
            Temporal watermark = source.watermarkOf(row);
            if (!Times.isBefore(began, watermark)) {
                mark = Times.later(mark, watermark);
                break;
            }
        }
        return new Cursor(
                mark, pages.hasNext() ? new Cursor.Unfinished(began, Key.of(rows.getLast(), source.order())) : null);
    }
}
