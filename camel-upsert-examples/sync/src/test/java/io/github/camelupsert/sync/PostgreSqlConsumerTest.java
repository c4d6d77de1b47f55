package io.github.camelupsert.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import org.junit.jupiter.api.Test;

class PostgreSqlConsumerTest extends SqlConsumerContract {

    @Override
    Database openDatabase() {
        return Database.postgresql();
    }

    @Test
    void waitsBehindAnOpenTransactionThatOutlastsTheLookback() throws Exception {
        database.run("create table note (id int primary key, modified timestamptz not null default now())");
        polling.start("upsert:jdbc:note?dataSource=#db&watermarkField=modified&lookback=0");
        try (Connection slow = database.begin()) {
            Database.run(slow, "insert into note values (1)");
            database.run("insert into note values (2)");
            assertThat(polling.poll()).containsExactly(2);
            assertThat(polling.poll()).isEmpty();
            slow.commit();
        }

        assertThat(polling.poll()).containsExactly(1);
    }

    @Test
    void infiniteWatermarksNeitherStopNorMoveTheCursor() throws Exception {
        database.run("insert into contact values (1, 'a', '-infinity'), (2, 'a', '-infinity'), (3, 'a', 'infinity'),"
                + " (4, 'a', 'infinity')");
        start("&stateFile=" + folder.resolve("state.json"));
        assertThat(polling.poll()).containsExactly(1, 2, 3, 4);

        insertAll(NOON, 5);

        assertThat(polling.poll()).containsExactly(5);
    }

    @Test
    void aMillionRowsOnOneTimestampPassThroughASmallHeapOnce() throws Exception {
        Database target = camel.closing(Database.postgresql());
        database.run("drop table contact");
        String table = "create unlogged table contact (id int primary key, name text, modified timestamptz not null)";
        target.run(table);
        database.run(
                table,
                "insert into contact select n, 'contact ' || n, '2024-01-01Z' from generate_series(1, 1000000) n",
                "create index on contact (modified, id)");
        ExampleProcess sync = camel.closing(
                new ExampleProcess(folder, "poll", "source.url=" + database.url(), "target.url=" + target.url()));

        sync.start();
        sync.await(() -> target.count("contact where id = 1000000") == 1);
        database.run("update contact set name = 'changed' where id = 999999");
        sync.await(() -> sync.output().contains("inserted=0 updated=1"));

        assertThat(target.count("contact")).isEqualTo(1_000_000);
        assertThat(sync.output()).containsOnlyOnce("inserted=0");
    }

    @Test
    void wideRowsPassThroughASmallHeap() throws Exception {
        Database target = camel.closing(Database.postgresql());
        String table = "create unlogged table contact (id int primary key, name text, modified timestamptz not null)";
        target.run(table);
        database.run(
                "drop table contact",
                table,
                "insert into contact select n, repeat('x', 500000), '2024-01-01Z' from generate_series(1, 300) n");
        ExampleProcess sync = camel.closing(
                new ExampleProcess(folder, "poll", "source.url=" + database.url(), "target.url=" + target.url()));

        sync.start();
        sync.await(() -> target.count("contact") == 300);

        assertThat(target.count("contact where octet_length(name) = 500000")).isEqualTo(300);
    }
}
