package io.github.camelupsert.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A message of one batch, such as a consumer's page, is spread over two connections. */
class LoneBatchTest {

    @ParameterizedTest
    @CsvSource({"999, 2, 1", "1999, 2, 2", "2000, 2, 2", "2000, 1, 1"})
    void isHalvedIfLargeEvenWhenItFillsTheBatchExactly(int records, int parallelism, String transactions)
            throws SQLException {
        try (Rig rig = new Rig(Db.POSTGRESQL, "create table $t (id bigint primary key)")) {
            String options = "batchSize=2000&parallelism=" + parallelism;

            assertThat(rig.send(options, Rig.records(records, id -> "{`id`:" + id + "}"))
                            .counts())
                    .isEqualTo("inserted=" + records);
            assertThat(rig.rows("select count(distinct xmin::text) from $t")).containsExactly(transactions);
        }
    }
}
