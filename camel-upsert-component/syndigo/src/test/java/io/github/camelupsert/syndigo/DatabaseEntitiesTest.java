package io.github.camelupsert.syndigo;

import static io.github.camelupsert.syndigo.Loader.assertJson;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelupsert.Outcome;
import io.github.camelupsert.RecordOutcome;
import io.github.camelupsert.entity.Tree;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code layout=entity} on real databases. */
@ParameterizedClass
@EnumSource
class DatabaseEntitiesTest {

    @Parameter
    Database database;

    private final Loader loader = new Loader();
    private Database.Domain domain;
    private String plain;
    private String byCode;
    private String byModel;

    @BeforeEach
    void open() throws SQLException {
        domain = database.open();
        plain = domain.uri("sku");
        byCode = plain + "&keyFields=code";
        byModel = plain + "&" + Loader.MODEL;
    }

    @AfterEach
    void close() throws SQLException {
        loader.close();
        if (domain != null) {
            domain.close();
        }
    }

    @Test
    void aReplayChangesNothingAndAnUpdateNamesWhatItChanged() {
        String record = "{'code':'K','a':1.50,'b':[true,'é😀'],'size.cm':'9007199254740993##mm','$c':[{'d':2}]}";

        assertThat(loader.outcomes(byCode, record)).isEqualTo("inserted");
        assertThat(loader.outcomes(byCode, record)).isEqualTo("unchanged");
        RecordOutcome update =
                loader.results(byCode, "{'code':'K','a':2,'b':[true,'é😀']}").get(0);
        assertThat(update.changedFields()).containsExactly("attributes.a");
        assertThat(update.key())
                .containsEntry(
                        "id", loader.stored(byCode, "{'code':'K'}").at("id").text());
    }

    /** A driver would send a question mark for it, and so find the wrong entity. */
    @Test
    void halfASurrogatePairIsRejectedInAnIdANameOrAValue() {
        loader.send(plain, "{'id':'a?','v':1}");

        assertThat(loader.outcomes(
                        plain,
                        "{'id':'a\\ud83d','v':2}",
                        "{'id':'b','v':'\\ud83d'}",
                        "{'id':'c','\\ud83d':1}",
                        "{'id':'a?','v':1}"))
                .isEqualTo("rejected rejected rejected unchanged");
    }

    @Test
    void matchesByIdThenRulesInOrderThenName() {
        loader.send(
                byModel,
                "{'id':'a','code':'A','gtin':'1','title':'Same'}",
                "{'id':'b','code':'B','title':'Same'}",
                "{'id':'c','title':'Only a name'}");

        List<RecordOutcome> results = loader.results(
                byModel,
                "{'id':'b','gtin':'2'}",
                "{'gtin':'1','code':'Z'}",
                "{'gtin':'9','code':'B'}",
                "{'code':'C','title':'Only a name'}",
                "{'code':'D','title':'Only a name'}",
                "{'title':'Same'}");

        assertThat(results.subList(0, 4))
                .extracting(result -> result.key().get("id"))
                .containsExactly("b", "a", "b", "c");
        assertThat(results.get(4).outcome()).isEqualTo(Outcome.INSERTED);
        assertThat(results.get(5).reason()).startsWith("Several entities match");
    }

    @Test
    void stillMatchesByNameAfterALongRunOfNewEntities() {
        String uri = plain + "&batchSize=50";
        loader.outcomes(
                uri,
                IntStream.range(0, 50)
                        .mapToObj(i -> "{'id':'" + i + "','name':'N" + i + "'}")
                        .toArray(String[]::new));

        assertThat(loader.outcomes(uri, "{'name':'N7','a':1}", "{'name':'new'}", "{'id':'8','a':1}"))
                .isEqualTo("updated inserted updated");
    }

    @Test
    void aBatchIsAsIfOneByOne() throws SQLException {
        Random random = new Random(4);
        String[] records = new String[120];
        for (int i = 0; i < records.length; i++) {
            records[i] = "{'colour':'c" + i + "'" + maybe(random, 3, "id") + maybe(random, 2, "code")
                    + maybe(random, 4, "gtin") + maybe(random, 3, "title") + "}";
        }
        try (Database.Domain other = database.open()) {
            String singly = other.uri("sku") + "&" + Loader.MODEL + "&batchSize=1&parallelism=1";

            assertThat(history(byModel, records)).isEqualTo(history(singly, records));
            assertThat(domain.count()).isEqualTo(other.count());
        }
    }

    @Test
    void concurrentWritersNeitherEraseNorDuplicate() throws SQLException {
        List<String> locales = List.of("en-US", "fr-FR", "de-DE", "nb-NO");
        String[] records = IntStream.range(0, 40)
                .mapToObj(i -> i % 2 == 0 ? "{'code':'K" + i + "','t':'x'}" : "{'name':'N" + i + "','t':'x'}")
                .toArray(String[]::new);
        loader.send(byCode, "{'code':'first'}");

        ExecutorService writers = Executors.newCachedThreadPool();
        locales.stream()
                .map(locale -> CompletableFuture.runAsync(
                        () -> loader.send(byCode + "&batchSize=10&locale=" + locale, records), writers))
                .toList()
                .forEach(CompletableFuture::join);
        writers.shutdown();

        assertThat(domain.count()).isEqualTo(41);
        assertThat(loader.send(byCode + "&output=records", records))
                .allSatisfy(entity -> assertThat(
                                new Tree(entity).at("attributes", "t").fields())
                        .containsOnlyKeys(locales));
    }

    @Test
    void followsMatchRulesThatChangeWhileOtherWritersCarryOn() {
        loader.send(plain, "{'id':'a','code':'A'}", "{'id':'b','code':'TWIN'}", "{'id':'c','code':'TWIN'}");

        assertThat(loader.outcomes(byCode, "{'code':'A','x':1}", "{'code':'TWIN','x':1}"))
                .isEqualTo("updated rejected");

        loader.send(plain, "{'id':'a','code':'A2'}", "{'id':'c','code':'C'}", "{'id':'d','code':'D'}");

        assertThat(loader.outcomes(
                        byCode, "{'code':'A2','y':1}", "{'code':'TWIN','y':1}", "{'code':'D','y':1}", "{'code':'A'}"))
                .isEqualTo("updated updated updated inserted");
    }

    @Test
    void matchesAcrossLocalesAndRefusesAKeyThatCouldNotBeFound() {
        String french = byCode + "&locale=fr-FR&source=agency";
        loader.send(byCode, "{'id':'k','code':7,'title':'Kettle'}");

        assertThat(loader.outcomes(french, "{'code':'7','title':'Bouilloire'}", "{'id':'k','code':'8'}"))
                .isEqualTo("updated rejected");
        assertJson(
                loader.stored(byCode, "{'id':'k'}").at("attributes", "title").value(),
                "{'en-US':'Kettle','fr-FR':{'value':'Bouilloire','source':'agency'}}");
    }

    @Test
    void findsARelatedEntityInItsOwnTable() {
        loader.send(domain.uri("product") + "&keyFields=code", "{'id':'p-1','code':'P1'}");
        String link = "{'id':'k','relationships':{'ischildof':[{'type':'product','match':%s}]}}";

        assertThat(loader.results(byModel, link.formatted("{'code':'P9'}"), link.formatted("{'ean':'1'}")))
                .extracting(RecordOutcome::reason)
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("finds none"),
                        reason -> assertThat(reason).contains("not one of that type's match rules"));
        assertJson(
                loader.stored(byModel, link.formatted("{'code':'P1'}"))
                        .at("relationships")
                        .value(),
                "{'ischildof':[{'id':'p-1','type':'product'}]}");
        assertThat(loader.outcomes(byModel, link.formatted("{'code':'P1'},'action':'delete'")))
                .isEqualTo("updated");
    }

    @Test
    void keepsToTheModeAndWritesNothingInADryRun() throws SQLException {
        String[] records = {"{'code':'A','x':2}", "{'code':'B','x':2}", "{'code':'B','x':3}"};
        String rehearsal = byCode + "&dryRun=true&batchSize=1";
        assertThat(loader.outcomes(rehearsal, records)).isEqualTo("inserted inserted updated");
        loader.send(byCode, "{'code':'A','x':1}");

        assertThat(loader.outcomes(rehearsal + "&maxRetries=1", records)).isEqualTo("updated inserted updated");
        assertThat(domain.count()).isEqualTo(1);
        assertThat(loader.outcomes(byCode + "&mode=update", records)).isEqualTo("updated skipped skipped");
        assertThat(loader.outcomes(byCode + "&mode=insert", records)).isEqualTo("skipped inserted skipped");
    }

    @Test
    void takesAndGivesRsjson() {
        String entity = "{'id':'k','type':'sku','data':{'attributes':"
                + "{'a':{'values':[{'value':1,'uom':'m','locale':'fr-FR','source':'erp'}]}}}}";

        assertJson(
                loader.send(plain + "&rsjsonInput=true&output=rsjson", "{'entity':" + entity + "}")
                        .get(0),
                entity);
    }

    @Test
    void refusesANewerFormat() throws SQLException {
        loader.send(plain, "{'id':'k','a':1}");
        domain.setFormatVersion(2);

        assertThat(loader.failure(plain + "&onError=discard", "{'id':'k','a':2}"))
                .hasMessageContaining("format version 2")
                .hasMessageContaining("Upgrade");
    }

    @Test
    void addsIndexesForNewRulesOnlyWithAutoCreate() {
        loader.send(plain, "{'id':'k','code':'K'}");

        assertThatThrownBy(() -> loader.startRouteTo(domain.existing("sku") + "&keyFields=code"))
                .hasStackTraceContaining("Start once with autoCreate=true");
    }

    private static String maybe(Random random, int oneIn, String field) {
        return random.nextInt(oneIn) == 0 ? ",'" + field + "':'" + field + random.nextInt(12) + "'" : "";
    }

    /** Each record's outcome, with the first record that was about the same entity. */
    private List<String> history(String uri, String[] records) {
        Map<Object, Long> first = new HashMap<>();
        return loader.results(uri, records).stream()
                .map(result -> result.outcome() == Outcome.REJECTED
                        ? result.reason()
                        : result.outcome() + " " + result.changedFields()
                                + first.computeIfAbsent(result.key().get("id"), id -> result.index()))
                .toList();
    }
}
