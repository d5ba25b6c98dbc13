package dev.barrierscope.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    @Test
    void defaults() {
        assertThat(Options.parse(""))
                .isEqualTo(new Options(
                        CountLevel.REFERENCES,
                        PathMode.OBSERVED,
                        List.of(),
                        List.of(),
                        new Listen("127.0.0.1", 29404, false),
                        null,
                        null,
                        null,
                        null,
                        Map.of(),
                        false,
                        false));
    }

    @Test
    void readsEveryOption() {
        Options options = Options.parse("count=all,paths=sampled,include=a.*:b/c/*,include=D,exclude=E,listen=[::1]:9,"
                + "out=o,delay=1.5s,duration=2m,control=c,label=app:a:b=c,label=zone:eu,strict=true,quiet=true");
        assertThat(options)
                .isEqualTo(new Options(
                        CountLevel.ALL,
                        PathMode.SAMPLED,
                        List.of("a.*", "b.c.*", "D"),
                        List.of("E"),
                        new Listen("[::1]", 9, true),
                        Path.of("o").toAbsolutePath(),
                        Duration.ofMillis(1500),
                        Duration.ofMinutes(2),
                        Path.of("c").toAbsolutePath(),
                        Map.of("app", "a:b=c", "zone", "eu"),
                        true,
                        true));
    }

    @Test
    void caseSpacesAndLineEndsDoNotMatter() {
        assertThat(Options.parse(" COUNT = All ,, Listen=OFF,\tdelay= 30 S ,QUIET=True,\r\n"))
                .isEqualTo(Options.parse("count=all,listen=off,delay=30s,quiet=true"));
    }

    @Test
    void quotesAroundAValueDoNotMatter() {
        assertThat(Options.parse("out=\"my results\",include='a.*:b.*'"))
                .isEqualTo(Options.parse("out=my results,include=a.*:b.*"));
        assertThat(Options.asksForStrict("strict='true'")).isTrue();
    }

    @Test
    void aPackageStandsForAllThatIsInIt() {
        assertThat(Options.parse("include=org.h2:com.acme.:com.acme.Shop").include())
                .containsExactly("org.h2", "org.h2.*", "com.acme.*", "com.acme.Shop");
    }

    @Test
    void theLastValueWins() {
        assertThat(Options.parse("listen=off,listen=0").listen()).isEqualTo(new Listen("127.0.0.1", 0, true));
    }

    @Test
    void pathsStartFromTheGivenDirectory() {
        Path base = Path.of("base").toAbsolutePath();
        Path home = Path.of(System.getProperty("user.home"));
        assertThat(Options.parse("out=run-%p", base.toString()).out())
                .isEqualTo(base.resolve("run-" + ProcessHandle.current().pid()));
        assertThat(Options.parse("out=~/x", base.toString()).out()).isEqualTo(home.resolve("x"));
        assertThat(Options.parse("out=" + home, base.toString()).out()).isEqualTo(home);
    }

    @ParameterizedTest
    @CsvSource({"0,0", "250ms,250", "30s,30000", "2 sec,2000", "0.5min,30000", "5M,300000", "1h,3600000"})
    void durations(String text, long millis) {
        assertThat(Durations.parse(text)).isEqualTo(Duration.ofMillis(millis));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            count=lots       | none, allocations, stores, references, all
            paths=           | off, observed, sampled
            quiet            | true, false
            include=a;b      | separated by ':'
            exclude=         | separated by ':'
            listen=65536     | from 0 to 65535
            listen=http://a:1| [host:]port
            out=             | a path
            out=a;Delay=1s   | a comma between options
            include=a count=all | a comma between options
            delay=30         | such as 30s
            delay=-1s        | such as 30s
            duration=1.2.3s  | such as 30s
            duration=999999h | up to ten years
            label=app        | name:value
            label=1a:b       | name:value
            label=le:b       | other than
            java.util.*      | and ':' separates patterns
            colour=red       | the options are count, paths
            """)
    void aWrongOptionIsNamedWithItsValidValues(String option, String valid) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Options.parse("quiet=true," + option))
                .withMessageContainingAll(option.split("=", 2)[0], valid);
    }

    @Test
    void strictIsSeenBesideAWrongOption() {
        assertThat(Options.asksForStrict("count=lots,\tSTRICT = True\r\n")).isTrue();
        assertThat(Options.asksForStrict("strict=false,label=a:strict=true")).isFalse();
    }
}
