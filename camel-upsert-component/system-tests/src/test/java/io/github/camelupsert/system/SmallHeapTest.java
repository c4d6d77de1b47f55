package io.github.camelupsert.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelupsert.system.Worker.Job;
import io.github.camelupsert.system.Worker.Report;
import io.github.camelupsert.testkit.Servers;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** In a heap of 128 MB, large files load and oversized records are refused. */
class SmallHeapTest {

    private static final int RECORDS = 2_000_000;
    private static final String MEGABYTE = "7".repeat(1 << 20);
    private static final String H2 = "upsert:jdbc:parts?keyFields=id&autoCreate=true&errorEndpoint=direct:rejects"
            + "&connectionString=RAW(jdbc:h2:mem:%s)";

    @AutoClose
    private static WorkerJvm worker;

    @TempDir
    private Path folder;

    /** One worker serves all tests, unless one of them exhausts its heap. */
    @BeforeEach
    void start() throws IOException {
        if (worker == null || !worker.isAlive()) {
            worker = new WorkerJvm();
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {"parts.csv|id,qty|part-#,#", "parts.jsonl|''|{\"id\":\"part-#\",\"qty\":#}"})
    void twoMillionRecordsLoad(String name, String header, String line) throws Exception {
        try (SqlParts parts = new SqlParts(Servers.POSTGRESQL.address())) {
            parts.execute("alter table " + parts.name + " drop column code");
            Path file = write(name, header, RECORDS, n -> "\n" + line.replace("#", Integer.toString(n)), "\n");

            Report report = worker.load(parts.uri(), file);

            assertThat(report).isEqualTo(new Report(List.of("inserted=" + RECORDS), List.of(), ""));
            assertThat(parts.query("select count(*) as n from " + parts.name + " where id = 'part-' || qty"))
                    .containsExactly(Map.of("n", (long) RECORDS));
        }
    }

    @Test
    void aSnapshotWhoseKeysExceedTheHeapDeletesWhatItLacks() throws Exception {
        try (SqlParts parts = new SqlParts(Servers.POSTGRESQL.address())) {
            parts.execute(
                    "alter table " + parts.name + " drop column code, alter column id type text",
                    "insert into " + parts.name + " (id) select repeat('k', 400) || n from generate_series(-7, 6) n");
            String key = "k".repeat(400);
            Path file = write("snapshot.csv", "id\n", 350_000, n -> key + n + "\n", "");

            assertThat(worker.load(parts.uri("deleteMissing=true", "maxMissing=7"), file)
                            .counts())
                    .containsExactly("inserted=349993 unchanged=7 deleted=7");
            assertThat(parts.query("select id from " + parts.name + " where id like '%-%'"))
                    .isEmpty();
        }
    }

    @Test
    void manyLargeRecordsLoad() throws Exception {
        try (SqlParts parts = new SqlParts(Servers.POSTGRESQL.address())) {
            parts.execute("alter table " + parts.name + " add column note text");
            String note = MEGABYTE.substring(0, 100_000);
            Path file = write("notes.csv", "id,note\n", 2_000, n -> n + "," + note + "\n", "");

            assertThat(worker.load(parts.uri(), file).counts()).containsExactly("inserted=2000");
            assertThat(worker.load(parts.uri(), file).counts()).containsExactly("unchanged=2000");
        }
    }

    @ParameterizedTest(name = "{0} of {1} characters")
    @CsvSource({"60, 1048576", "6, 2600000"})
    void recordsUpToTheHeapsLimitLoad(int count, int length) throws Exception {
        try (SqlParts parts = new SqlParts(Servers.POSTGRESQL.address())) {
            parts.execute("alter table " + parts.name + " add column note text");
            String note = "€".repeat(length);
            Path file = write("notes.jsonl", "", count, n -> "{\"id\":" + n + ",\"note\":\"" + note + "\"}\n", "");

            assertThat(worker.load(parts.uri(), file).counts()).containsExactly("inserted=" + count);
            assertThat(worker.load(parts.uri(), file).counts()).containsExactly("unchanged=" + count);
        }
    }

    static Stream<Arguments> oversized() {
        IntFunction<String> megabytes = n -> MEGABYTE;
        return Stream.of(
                oversized("text.json", "{\"id\":1,\"v\":\"", 200, megabytes, "\"}", "longer than"),
                oversized(
                        "texts.json",
                        "[{\"id\":1",
                        200,
                        n -> ",\"v" + n + "\":\"" + MEGABYTE + "\"",
                        "}]",
                        "longer than"),
                oversized("17mb.json", "{\"id\":1,\"v\":\"€", 17, megabytes, "\"}", "Raise -Xmx"),
                oversized("17mb.csv", "id,v\n1,", 17, megabytes, "\n", "Raise -Xmx"),
                oversized("cell.csv", "id,v\n1,", 200, megabytes, "\n", "longer than"),
                oversized("open-quote.csv", "id,v\n1,\"", 200, n -> MEGABYTE + "\n", "", "not closed"),
                oversized("nesting.json", "{\"id\":1,\"v\":", 1_000_000, n -> "[", "", "nested"),
                oversized("fields.json", "{\"id\":1", 200_000, n -> ",\"f" + n + "\":1", "}", "fields"),
                oversized("columns.csv", "id", 200_000, n -> ",f" + n, "\n1\n", "columns"),
                oversized("values.json", "{\"id\":1,\"v\":[{}", 600_000, n -> ",{}", "]}", "values"),
                oversized("digits.json", "{\"id\":1,\"v\":", 2, megabytes, "}", "digits"),
                oversized("exponent.json", "{\"id\":1,\"v\":1e999999999", 0, megabytes, "}", "digits"));
    }

    private static Arguments oversized(
            String name, String start, int count, IntFunction<String> piece, String end, String limit) {
        return Arguments.of(name, start, count, piece, end, limit);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("oversized")
    void aRecordPastALimitIsRefused(
            String name, String start, int count, IntFunction<String> piece, String end, String limit)
            throws Exception {
        Report report = worker.load(H2.formatted(name), write(name, start, count, piece, end));

        assertRefused(report, limit);
    }

    @Test
    void aHugeExponentInTextIsRefusedByANumberColumn() throws Exception {
        try (Parts parts = Parts.on(Servers.POSTGRESQL)) {
            Path file = Files.writeString(folder.resolve("exponent.csv"), "id,qty\na,1e999999999\nb,1e-999999999\n");

            assertThat(worker.load(parts.uri(), file).counts()).containsExactly("rejected=2");
        }
    }

    @Test
    void columnsAreNotAddedWithoutEnd() throws Exception {
        try (Parts parts = Parts.on(Servers.POSTGRESQL)) {
            Path file = write("wide.json", "{\"id\":\"a\"", 900, n -> ",\"extra" + n + "\":1", "}");

            assertRefused(worker.load(parts.uri("unknownFields=add"), file), "at most 200 columns");
        }
    }

    @Test
    void dynamicTargetsAreNotKeptWithoutEnd() throws Exception {
        Path file = Files.writeString(folder.resolve("one.json"), "{\"id\":1}");

        worker.begin(new Job(H2.formatted("dynamic") + "&dynamic=true", List.of(file.toString()), false, 1_500));

        assertThat(worker.report().counts()).containsExactly("unchanged=1");
    }

    private static void assertRefused(Report report, String limit) {
        assertThat(report.counts().toString()).doesNotContain("inserted");
        assertThat(report.failure()).matches("|io\\.github\\.camelupsert\\..*");
        assertThat(report.failure() + report.rejects()).contains(limit);
    }

    private Path write(String name, String start, int count, IntFunction<String> piece, String end) throws IOException {
        Path file = folder.resolve(name);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(start);
            for (int n = 0; n < count; n++) {
                out.write(piece.apply(n));
            }
            out.write(end);
        }
        return file;
    }
}
