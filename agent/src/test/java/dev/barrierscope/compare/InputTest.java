package dev.barrierscope.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1234.5 ops   | 1234.5
            1,234,567    | 1234567
            1,234.5      | 1234.5
            1.234,5      | 1234.5
            0,125        | 0.125
            12,5.        | 12.5
            1_000        | 1000
            1.5e3        | 1500
            12.3k        | 12300
            850.00us     | 0.85
            4.2 ms       | 4.2
            1.5 s        | 1500
            """)
    void readsNumbersAsProgramsPrintThem(String printed, double value) {
        assertThat(ScorePattern.parse(" p99 : Lower :p99: (.*)").find("p99: " + printed))
                .isCloseTo(value, withinPercentage(1e-6));
    }

    @Test
    void findsNoScoreWhereThereIsNoNumber() {
        assertThat(ScorePattern.parse("a:higher:is (.*)").find("it is NaN")).isNull();
    }

    @ParameterizedTest
    @CsvSource({"512m,512m", "' 1G ',1g", "1.5g,1536m", "512 MB,512m", "2GiB,2g"})
    void readsHeapSizes(String typed, String flag) {
        assertThat(HeapSizes.format(HeapSizes.parse(typed))).isEqualTo(flag);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "512", "big", "-1g", "99999999999999999999t"})
    void refusesOtherHeapSizes(String typed) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HeapSizes.parse(typed))
                .withMessageContaining("512m");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            java -Dk=v -jar app.jar -Xmx1 | java -Dk=v N W -jar app.jar -Xmx1 | java -jar app.jar
            /x/java -cp lib Main secret   | /x/java -cp lib N W Main secret   | java Main
            java -p mods -m app/Main a    | java -p mods N W -m app/Main a    | java -m app/Main
            java -jar app.jar @input      | java N W -jar app.jar @input      | java -jar app.jar
            java @args a                  | java @args a                      | java
            bin/start.sh --key=secret     | bin/start.sh --key=secret         | start.sh
            """)
    void addsFlagsAfterTheUsersOwnAndShowsOnlyTheProgram(String typed, String launched, String shown) {
        UserCommand command = new UserCommand(List.of(typed.split(" ")));
        ProcessBuilder builder = command.with(List.of("N W"), null);

        assertThat(String.join(" ", builder.command())).isEqualTo(launched);
        assertThat(builder.environment().get("_JAVA_OPTIONS")).isEqualTo(launched.contains("N W") ? null : "'N W'");
        assertThat(command.shown()).isEqualTo(shown);
    }
}
