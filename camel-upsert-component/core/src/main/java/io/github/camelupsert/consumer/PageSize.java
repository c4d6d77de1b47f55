package io.github.camelupsert.consumer;

import io.github.camelupsert.input.Weights;
import io.github.camelupsert.model.Row;
import io.github.camelupsert.scan.Pages;
import java.util.List;

/** How many rows to ask for. Unless the user chose a number, wide rows come in shorter pages. */
final class PageSize {

    private static final int FIRST = 32;
    /** The most by which a page is longer than the last, and by which it is shorter after a failure. */
    private static final int STEP = 8;

    private static final long PAGE_BYTES = 8 << 20;

    // Three pages and a producer's copy of one are alive at a time. Shorter pages pay for more queries and commits;
    // longer ones overflow the collector's survivor space, and each collection then takes several times as long.
    private final long pageBytes = Math.min(PAGE_BYTES, Runtime.getRuntime().maxMemory() / 80);
    private final int most;
    private final boolean fixed;
    private volatile int rows;

    private PageSize(int most, boolean fixed) {
        this.most = most;
        this.fixed = fixed;
        this.rows = fixed ? most : Math.min(FIRST, most);
    }

    static PageSize exactly(int rows) {
        return new PageSize(rows, true);
    }

    static PageSize upTo(int rows) {
        return new PageSize(rows, false);
    }

    /** Reads the next page, and learns from it. */
    List<Row> read(Pages pages) {
        int asked = rows;
        if (fixed) {
            return pages.next(asked);
        }
        // Should the read fail, the rows may have become too wide for the heap or the time-out.
        rows = Math.ceilDiv(asked, STEP);
        List<Row> page = pages.next(asked);
        long bytes = page.stream().mapToLong(Weights::of).sum();
        long fitting = bytes == 0 ? asked : pageBytes * page.size() / bytes;
        rows = Math.clamp(fitting, 1, Math.min(most, STEP * asked));
        return page;
    }
}
