package io.github.camelupsert.typing;

import static io.github.camelupsert.input.Reading.json;
import static java.math.RoundingMode.HALF_UP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.camelupsert.ErrorCode;
import io.github.camelupsert.Format;
import io.github.camelupsert.input.InputRecord.Parsed;
import io.github.camelupsert.input.JsonText;
import io.github.camelupsert.input.Reading;
import io.github.camelupsert.model.Collation;
import io.github.camelupsert.model.EntityModel;
import io.github.camelupsert.model.Field;
import io.github.camelupsert.model.FieldType;
import io.github.camelupsert.model.Key;
import io.github.camelupsert.model.Patch;
import io.github.camelupsert.model.Rejected;
import io.github.camelupsert.model.Rejection;
import io.github.camelupsert.model.Row;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BindersTest {

    private static final FieldType TEXT = new FieldType.Text(5, false);
    private static final Field ID = Field.of("id", new FieldType.Whole(0, 999));
    private static final Field PRICE = Field.of("unit_price", new FieldType.Decimal(5, 2));
    private static final Field AT = Field.of("at", new FieldType.Timestamp(true, 0, HALF_UP));
    private static final Field ANY = Field.of("", new FieldType.Any());
    private static final EntityModel TABLE = model(
            null,
            ID,
            PRICE,
            AT,
            Field.of("name", TEXT),
            Field.of("size.cm", TEXT),
            Field.of("day", new FieldType.Date()),
            Field.of("extra", new FieldType.Json()),
            Field.of("twice", TEXT, Field.Trait.GENERATED));
    private static final EntityModel DOCUMENTS = model(ANY, ANY.at("_id", List.of("_id")));

    record Item(int id, String name, String other) {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                                             | {'ID':'1','Unit Price':2,'twice':'x'} | {'id':1,'unit_price':2.00}
                                             | {'id':1,'name':null}                  | {'id':1,'name':null}
            nulls=IGNORE                     | {'id':1,'name':null,'other':null}     | {'id':1}
            unknownFields=IGNORE             | {'_id':'x','id':1,'other':2}          | {'id':1}
            fieldMap=Part No:id              | {'part_no':1}                         | {'id':1}
            fieldMap=id:name,name:id         | {'id':'a','name':1}                   | {'name':'a','id':1}
            fieldMap=user.id:id              | {'user':{'id':1}}                     | {'id':1}
            fieldMap=user.name:name          | {'id':1,'user':null}                  | {'id':1,'name':null}
            fieldMap=a.b:id&excludeFields=a  | {'a.b':1,'a':{'b':2}}                 | {'id':1}
            fieldMap=s:size.cm,c:extra.c     | {'id':1,'s':'4','c':2}                | {'id':1,'size.cm':'4','extra':{'c':2}}
            setFields=unit_price:4,id:7      | {'Unit Price':1}                      | {'unit_price':4.00,'id':7}
            fillFields=name:en               | {'id':1,'name':null}                  | {'id':1,'name':'en'}
            fillFields=name:en               | {'id':1,'name':'de'}                  | {'id':1,'name':'de'}
            excludeFields=_id,NAME           | {'id':1,'name':'too long'}            | {'id':1}
            deleteField=gone                 | {'id':1,'gone':'no','name':'a'}       | {'id':1,'name':'a'}
            deleteField=meta.gone            | {'id':1,'meta':{'gone':false}}        | {'id':1}
            """)
    void namesAndTypesARecord(String options, String record, String row) {
        assertThat(text(bind(table(options), record).row())).isEqualTo(row);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                               | {'ids':1}                     | INVALID_KEY   | id   | Did you mean ids?
                               | {'id':null}                   | INVALID_KEY   | id   | null or blank
            nulls=IGNORE       | {'id':' '}                    | INVALID_KEY   | id   | null or blank
                               | {'id':[1]}                    | INVALID_KEY   | id   | an object or an array
                               | {'id':1,'nam':'secret'}       | UNKNOWN_FIELD | nam  | Did you mean name?
            unknownFields=ADD  | {'id':1,'other':null}         | UNKNOWN_FIELD | other | has no field other
            fieldMap=u.id:id   | {'u':{'id':1,'x':2}}          | UNKNOWN_FIELD | u    | excludeFields
                               | {'id':1,'name':'secret'}      | INVALID_VALUE | name | at most 5
                               | {'id':1,'Name':'a','name':'b'} | INVALID_VALUE | name | both mean name
            unknownFields=IGNORE | {'id':1,'Name':'a','NAME':'b'} | INVALID_VALUE | name | both mean name
            fieldMap=t:name    | {'id':1,'t':'a','name':'b'}   | INVALID_VALUE | name | has already
            deleteField=gone   | {'id':1,'gone':'secret'}      | INVALID_VALUE | gone | true or false
            """)
    void rejectsARecord(String options, String record, ErrorCode code, String field, String cause) {
        Rejection rejection = rejection(table(options), record);

        assertThat(rejection.code()).isEqualTo(code);
        assertThat(rejection.field()).isEqualTo(field);
        assertThat(rejection.message()).contains(cause).doesNotContain("secret");
    }

    @Test
    void ignoresTheNullsOfAPojo() {
        Parsed item = Reading.of(new Item(1, null, null)).parsed(0);

        assertThat(text(table("").bind(item).row())).isEqualTo("{'id':1}");
        assertThat(table("nulls=CLEAR").unknownIn(item)).containsExactly("other");
    }

    @Test
    void neverRoundsAKey() {
        Binder binder = Binders.keyed(TABLE, List.of(PRICE, AT), null, Settings.of(""));

        assertThat(bind(binder, "{'unit_price':'1.500','at':'1970-01-01'}").key())
                .isEqualTo(new Key(new BigDecimal("1.5"), Instant.EPOCH));
        assertThat(rejection(binder, "{'unit_price':1.505,'at':'1970-01-01'}").field())
                .isEqualTo("unit_price");
        assertThat(rejection(binder, "{'unit_price':1,'at':'1970-01-01T00:00:00.1Z'}")
                        .code())
                .isEqualTo(ErrorCode.INVALID_KEY);
    }

    @Test
    void demandsAWatermarkButNothingElseOfADelete() {
        Binder binder = Binders.keyed(TABLE, List.of(ID), AT, Settings.of("deleteField=gone"));

        Patch delete = bind(binder, "{'id':1,'at':'2024-01-31','gone':true,'name':'too long','other':1}");

        assertThat(delete.delete()).isTrue();
        assertThat(text(delete.row())).isEqualTo("{'id':1,'at':'2024-01-31T00:00:00Z'}");
        for (String record : List.of("{'id':1,'gone':true}", "{'id':1,'at':null}", "{'id':1,'at':'soon'}")) {
            assertThat(rejection(binder, record).code()).isEqualTo(ErrorCode.INVALID_WATERMARK);
        }
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '`',
            delimiter = '|',
            value = {"{'id':1}", "{'id':1,'at':null}", "{'id':1,'at':0}", "{'id':1,'at':'1970-01-01T00:00:00Z'}"})
    void findsNoWatermarkInADeleteEventThatHasOnlyItsKey(String before) {
        Patch delete = Binders.keyed(TABLE, List.of(ID), AT, Settings.of("")).bind(event("'d','before':" + before));

        assertThat(delete.delete()).isTrue();
        assertThat(delete.watermark()).isNull();
        assertThat(text(delete.row())).isEqualTo("{'id':1}");
    }

    @Test
    void readsValuesAsTheirOriginWritesThem() {
        assertThat(text(table("")
                        .bind(event("'c','after':{'id':1,'day':19753}"))
                        .row()))
                .isEqualTo("{'id':1,'day':'2024-01-31'}");
        assertThat(text(table("").bind(csv("id,extra\n1,12\n")).row())).isEqualTo("{'id':1,'extra':12}");
    }

    /** The unit and the scale are those of the source's column, of which the target's says nothing. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {"'at':1706695200123|time.precision.mode", "'unit_price':'z8c='|decimal.handling.mode"})
    void namesTheConnectorsSettingForWhatOnlyASchemaCouldDecode(String field, String setting) {
        assertThatThrownBy(() -> table("").bind(event("'c','after':{'id':1," + field + "}")))
                .hasMessageContaining(setting);
    }

    /** In Base64, +123 is -303689 without its scale. */
    @Test
    void readsTextThatIsBothANumberAndBase64AsTheConnectorWritesItsOtherDecimals() {
        Binder binder = table("");
        Function<String, Object> price = text -> binder.bind(event("'c','after':{'id':1,'unit_price':'" + text + "'}"))
                .row()
                .lookUp("unit_price");

        assertThat(price.apply("+123")).hasToString("123.00");
        assertThatThrownBy(() -> price.apply("z8c=")).hasMessageContaining("Base64");
        assertThatThrownBy(() -> price.apply("+123")).hasMessageContaining("Base64");
        assertThatThrownBy(() -> binder.bind(event("'u','after':{'unit_price':'12e1','id':1}")))
                .hasMessageContaining("Base64");
        assertThat(price.apply("12.5")).hasToString("12.50");
        assertThat(price.apply("+123")).hasToString("123.00");
    }

    @Test
    void typesNestedKeysAsTheyAreStoredWithoutChangingTheInput() {
        Field key = ID.at("user.id", List.of("user", "id"));
        Binder binder = Binders.keyed(DOCUMENTS, List.of(key), null, Settings.of("nulls=IGNORE"));

        Patch patch = binder.bind(Reading.of(Map.of("user", Map.of("id", "7"))).parsed(0));

        assertThat(patch.key()).isEqualTo(new Key(7L));
        assertThat(text(patch.row())).isEqualTo("{'user':{'id':7}}");
        assertThat(text(binder.bind(csv("user.id,id,a.b\n7,02,x\n")).row()))
                .isEqualTo("{'id':'02','a.b':'x','user':{'id':7}}");
        assertThat(text(bind(binder, "{'user':{'id':7,'a':null,'b':[null]}}").row()))
                .isEqualTo("{'user':{'id':7,'b':[null]}}");
    }

    @Test
    void makesANumberOrAnInstantOfAnUntypedWatermark() {
        Binder binder = Binders.keyed(DOCUMENTS, List.of(ID), ANY.at("v", List.of("v")), Settings.of(""));

        assertThat(bind(binder, "{'id':1,'v':'10'}").watermark()).isEqualTo(10L);
        assertThat(bind(binder, "{'id':1,'v':'1970-01-01T01:00:00+01:00'}")
                        .row()
                        .get("v"))
                .isEqualTo(Instant.EPOCH);
        assertThat(rejection(binder, "{'id':1,'v':true}").code()).isEqualTo(ErrorCode.INVALID_WATERMARK);
    }

    @Test
    void comparesAWatermarkThatIsStoredAsTextByItsInstant() {
        Field text = Field.of("v", new FieldType.Text(FieldType.UNLIMITED, false));
        Binder binder = Binders.keyed(DOCUMENTS, List.of(ID), text, Settings.of("timeZone=+01:00"));

        Patch withOffset = bind(binder, "{'id':1,'v':'1970-01-01T02:00:00+02:00'}");

        assertThat(withOffset.watermark()).isEqualTo(Instant.EPOCH);
        assertThat(withOffset.row().get("v")).isEqualTo("1970-01-01T02:00:00+02:00");
        assertThat(bind(binder, "{'id':1,'v':'1970-01-01T01:00:00'}").row().get("v"))
                .isEqualTo("1970-01-01T00:00:00Z");
    }

    @Test
    void givesTheStoreTheLastWordOnAWholeValue() {
        Field checked = new Field("", List.of(""), new FieldType.Any(), Set.of(), Collation.EXACT, value -> {
            throw new Rejected(ErrorCode.INVALID_VALUE, null, "Refused " + ((Map<?, ?>) value).size());
        });
        Binder binder = Binders.keyed(model(checked), List.of(ID), null, Settings.of(""));

        assertThat(rejection(binder, "{'id':1,'a':{'b':1,'c':{}}}"))
                .isEqualTo(new Rejection(ErrorCode.INVALID_VALUE, "a", "Field a: Refused 2"));
    }

    @Test
    void takesParametersUnroundedAndKeepsThemOutOfTheRow() {
        var parameters = List.of(new Parameter("limit", PRICE), new Parameter("by.name", Field.of("name", TEXT)));
        Binder filter =
                Binders.parameterized(TABLE, parameters, Set.of("limit", "by.name"), true, null, Settings.of(""));

        Patch patch = bind(filter, "{'limit':'1.005','by':{'name':'too long'},'name':'a'}");

        assertThat(patch.key()).isEqualTo(new Key(new BigDecimal("1.005"), "too long"));
        assertThat(text(patch.row())).isEqualTo("{'name':'a'}");
        assertThat(rejection(filter, "{'limit':1}").code()).isEqualTo(ErrorCode.MISSING_VALUE);
        assertThat(rejection(filter, "{'limit':{},'by':null}").message()).contains("object or an array");
    }

    @Test
    void givesAStatementItsParametersAlone() {
        var parameters = List.of(new Parameter("name", ANY), new Parameter("id", ANY));
        Binder sql = Binders.parameterized(TABLE, parameters, Set.of(), false, null, Settings.of(""));

        Patch patch = sql.bind(Reading.of(new Item(1, null, "x")).parsed(0));

        assertThat(patch.key()).isEqualTo(new Key(null, 1));
        assertThat(patch.row().toMap()).isEmpty();
    }

    @Test
    void keepsTheMeaningOfJdbcTimesInARecordThatIsSentAgain() {
        Binder binder = table("fieldMap=since:day");
        Parsed record = Reading.of(
                        Map.of("id", 1, "at", new Timestamp(0), "since", Timestamp.valueOf("2024-01-31 00:00:00")))
                .parsed(0);

        Patch again = bind(binder, JsonText.of(binder.replayable(record)));

        assertThat(again.row().toMap()).isEqualTo(binder.bind(record).row().toMap());
    }

    @Test
    void reshapesWithoutTyping() {
        var reshaper = Binders.reshaper(Settings.of("fieldMap=a:b.c&setFields=s:1&excludeFields=x.y&nulls=IGNORE"));

        assertThat(text(reshaper.apply(parse("{'a':'02','n':null,'x':{'y':1,'z':2}}"))))
                .isEqualTo("{'x':{'z':2},'b':{'c':'02'},'s':'1'}");
    }

    static EntityModel model(Field undeclared, Field... fields) {
        return new EntityModel("t", List.of(fields), undeclared, List.of(), List.of(), List.of(), false, false);
    }

    private static Binder table(String options) {
        return Binders.keyed(TABLE, List.of(ID), null, Settings.of(options));
    }

    private static Patch bind(Binder binder, String record) {
        return binder.bind(parse(record));
    }

    private static Rejection rejection(Binder binder, String record) {
        return catchThrowableOfType(Rejected.class, () -> bind(binder, record)).rejection();
    }

    private static Parsed parse(String record) {
        return Reading.of(json(record)).parsed(0);
    }

    private static Parsed csv(String text) {
        return Reading.of(text, Format.CSV).parsed(0);
    }

    private static Parsed event(String operationAndRow) {
        return Reading.of(json("{'op':" + operationAndRow + "}"), Format.DEBEZIUM)
                .parsed(0);
    }

    private static String text(Row row) {
        return JsonText.of(row.toMap()).replace('"', '\'');
    }
}
