package io.github.camelupsert.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelupsert.model.Row;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WeightsTest {

    @Test
    void theNamesWithinAnObjectCountAsItsValuesDo() {
        String text = "x".repeat(1000);

        assertThat(Weights.of(Row.of(Map.of("json", Map.of(text, "a")))))
                .isGreaterThan(text.length())
                .isEqualTo(Weights.of(Row.of(Map.of("json", Map.of("a", text)))));
    }
}
