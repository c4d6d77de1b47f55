package io.github.camelupsert.consumer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelupsert.model.Field;
import io.github.camelupsert.model.FieldType;
import io.github.camelupsert.model.Key;
import io.github.camelupsert.model.Rejection;
import io.github.camelupsert.model.Row;
import io.github.camelupsert.model.Values;
import io.github.camelupsert.scan.Query;
import io.github.camelupsert.spi.Scan;
import io.github.camelupsert.spi.Session;
import io.github.camelupsert.spi.Stored;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The poller on a table in memory, whose clock and commits the test decides. */
class PollerTest {

    private static final Field ID = Field.of("id", new FieldType.Whole(0, Long.MAX_VALUE), Field.Trait.NOT_NULL);
    private static final Field MODIFIED =
            Field.of("modified", new FieldType.Timestamp(false, 0, RoundingMode.DOWN), Field.Trait.NOT_NULL);
    private static final int LOOKBACK = 10;

    private final Map<Long, Row> table = new HashMap<>();
    private final Map<Long, Row> copy = new HashMap<>();
    private final Source source =
            new Source(transaction -> new TableSession(), MODIFIED, List.of(ID), List.of(ID), Query.ALL, false, 3);
    private LocalDateTime now = LocalDateTime.parse("2024-10-27T02:59:00");
    private Cursor saved = Cursor.START;
    private Runnable afterPage = () -> {};
    private long rowsRead;
    private IntPredicate failsToRead = _ -> false;

    static IntStream seeds() {
        return IntStream.range(0, 25);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theCopyEndsEqualWhateverCommitsLateFailsOrRestarts(int seed) throws Exception {
        Random random = new Random(seed);
        Runnable activity = () -> {
            now = now.plusSeconds(random.nextInt(3) * random.nextInt(5));
            for (int i = random.nextInt(3); i > 0; i--) {
                int age = random.nextInt(20) == 0 ? -500 : random.nextInt(LOOKBACK + 1);
                write(random.nextInt(200), random.nextInt(2), now.minusSeconds(age));
            }
        };
        afterPage = () -> {
            activity.run();
            if (random.nextInt(6) == 0) {
                throw new IllegalStateException();
            }
        };
        failsToRead = _ -> random.nextInt(12) == 0;
        Poller poller = restart(3);
        for (int step = 0; step < 200; step++) {
            IntStream.range(0, random.nextInt(8)).forEach(i -> activity.run());
            try {
                poll(poller, 1 + random.nextInt(20));
            } catch (IllegalStateException failedPage) {
                poller = random.nextBoolean() ? restart(3) : poller;
            }
        }
        afterPage = () -> {};
        failsToRead = _ -> false;

        poll(poller, Integer.MAX_VALUE);
        poll(poller, Integer.MAX_VALUE);

        assertCopied();
        assertThat(poll(poller, Integer.MAX_VALUE)).isZero();
    }

    @Test
    void followsAClockThatIsPutBack() throws Exception {
        Poller poller = restart(3);
        write(1, 0, now);
        poll(poller, 9);

        now = now.minusHours(1);
        write(2, 0, now);
        poll(poller, 9);

        assertCopied();
    }

    @Test
    void anIdlePollReadsAndRemembersLittleMoreThanTheWindow() throws Exception {
        IntStream.range(0, 5000).forEach(id -> write(id, 0, now.minusHours(1)));
        Poller poller = restart(1000);
        poll(poller, 9);
        write(0, 1, now);
        poll(poller, 9);
        rowsRead = 0;

        poll(poller, 9);

        assertThat(rowsRead).isOne();
        assertThat(poller.remembered()).isOne();
    }

    @Test
    void getsPastRowsThatCanBeReadOnlyAFewAtATime() throws Exception {
        IntStream.range(0, 60).forEach(id -> write(id, 0, now.minusDays(60 - id)));
        failsToRead = limit -> limit > 10;
        Poller poller = restart(PageSize.upTo(1000));
        assertThatThrownBy(() -> poll(poller, 1)).hasMessage("Too wide");

        for (int polls = 0; polls < 60; polls++) {
            try {
                poll(poller, Integer.MAX_VALUE);
            } catch (IllegalStateException tooWide) {
                assertThat(tooWide).hasMessage("Too wide");
            }
        }

        assertCopied();
    }

    @Test
    void lagIsTheAgeOfWhatIsUndelivered() throws Exception {
        IntStream.range(0, 4).forEach(id -> write(id, 0, now.minusDays(4 - id)));
        Poller poller = restart(3);
        assertThat(poller.lag()).isEmpty();

        poll(poller, 1);
        assertThat(poller.lag().orElseThrow().toDays()).isEqualTo(2);

        poll(poller, 1);
        assertThat(poller.lag().orElseThrow().toDays()).isZero();
    }

    private void assertCopied() {
        assertThat(copy).hasSameSizeAs(table);
        table.forEach((id, row) -> assertThat(copy.get(id).toMap()).isEqualTo(row.toMap()));
    }

    private void write(long id, long value, LocalDateTime modified) {
        table.put(id, Row.of(Map.of("id", id, "value", value, "modified", modified)));
    }

    private Poller restart(int pageSize) {
        return restart(PageSize.exactly(pageSize));
    }

    private Poller restart(PageSize pageSize) {
        return new Poller(
                saved, (from, cursor) -> saved = cursor, Duration.ofSeconds(LOOKBACK), pageSize, Runnable::run);
    }

    private int poll(Poller poller, int maxPages) throws Exception {
        return poller.poll(source, maxPages, new Receiver() {
            @Override
            public boolean isOpen() {
                return true;
            }

            @Override
            public void page(List<Row> rows, int index, boolean last) {
                rows.forEach(row -> copy.put((Long) row.get("id"), row));
                afterPage.run();
            }

            @Override
            public void reject(Row row, Rejection rejection) {
                throw new AssertionError(rejection);
            }
        });
    }

    private final class TableSession implements Session {

        private final Comparator<Key> order = Comparator.<Key, Object>comparing(key -> key.part(0), Values::compare)
                .thenComparing(key -> key.part(1), Values::compare);

        @Override
        public List<Stored> scan(Scan scan) {
            if (failsToRead.test(scan.limit())) {
                throw new IllegalStateException("Too wide");
            }
            List<Stored> page = table.values().stream()
                    .filter(row -> scan.parameters().size() == 0
                            || Values.compare(
                                            row.get("modified"),
                                            scan.parameters().part(0))
                                    >= 0)
                    .filter(row -> scan.after() == null || order.compare(Key.of(row, scan.order()), scan.after()) > 0)
                    .sorted(Comparator.comparing(row -> Key.of(row, scan.order()), order))
                    .limit(scan.limit())
                    .map(row -> new Stored(row, null))
                    .toList();
            rowsRead += page.size();
            return page;
        }

        @Override
        public Object clock(Field timestamp) {
            return now;
        }

        @Override
        public void close() {}
    }
}
