package io.github.camelupsert.consumer;

import io.github.camelupsert.model.Row;
import io.github.camelupsert.scan.Pages;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How many rows to ask for. Unless the user chose a number, wide rows come in shorter pages. */
final class PageSize {

    private static final int FIRST = 256;
    private static final long PAGE_BYTES = 8 << 20;
    private static final long VALUE_BYTES = 40;

    // Three pages and a producer's copy of one are alive at a time. Shorter pages pay for more queries and commits;
    // longer ones overflow the collector's survivor space, and each collection then takes several times as long.
    private final long pageBytes = Math.min(PAGE_BYTES, Runtime.getRuntime().maxMemory() / 64);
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
        List<Row> page = pages.next(rows);
        if (!fixed && !page.isEmpty()) {
            long bytes = 1;
            for (Row row : page) {
                for (int i = 0; i < row.shape().size(); i++) {
                    bytes += weigh(row.at(i));
                }
            }
            rows = Math.clamp(pageBytes * page.size() / bytes, 1, most);
        }
        return page;
    }

    private static long weigh(@Nullable Object value) {
        if (value instanceof String text) {
            return VALUE_BYTES + text.length();
        }
        // Classes first: it takes far longer to find that a value lacks an interface.
        if (value instanceof Number
                || value instanceof Boolean
                || value instanceof LocalDateTime
                || value instanceof Instant) {
            return VALUE_BYTES;
        }
        if (value instanceof byte[] bytes) {
            return VALUE_BYTES + bytes.length;
        }
        if (value instanceof Map<?, ?> object) {
            return weigh(object.keySet()) + weigh(object.values());
        }
        return value instanceof Collection<?> elements
                ? VALUE_BYTES + elements.stream().mapToLong(PageSize::weigh).sum()
                : VALUE_BYTES;
    }
}
