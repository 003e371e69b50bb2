import daybit.ApiClient;
import daybit.ApiException;
import daybit.api.AcrossUsersApi;
import daybit.api.UsersApi;
import daybit.model.BatchCheckIn;
import daybit.model.BatchCheckIns;
import daybit.model.CheckIn;
import daybit.model.MakeUp;
import daybit.model.Problem;
import daybit.model.StatesRequest;
import daybit.model.TestClock;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Objects;

/** Calls a new server, which has a test clock, through the generated client. */
class ClientTest {
  /** It is already 8 August in Shanghai. */
  private static final OffsetDateTime NOW = OffsetDateTime.parse("2026-08-07T18:00:00Z");

  private static final String TRACK = "default";

  private final ApiClient client;
  private final UsersApi users;
  private final AcrossUsersApi acrossUsers;

  ClientTest(String url, String key) {
    client = new ApiClient();
    client.updateBaseUri(url.replaceFirst("/$", ""));
    client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + key));
    users = new UsersApi(client);
    acrossUsers = new AcrossUsersApi(client);
  }

  public static void main(String[] args) throws ApiException, IOException {
    var test = new ClientTest(System.getenv("DAYBIT_URL"), System.getenv("DAYBIT_API_KEY"));
    test.acrossUsers.setTestClock(new TestClock().now(NOW));
    test.checkInPaysOnce();
    test.awkwardIdStaysText();
    test.badItemSpoilsNoOther();
    test.refusalHasItsCode();
  }

  void checkInPaysOnce() throws ApiException {
    var first = users.checkInWithHttpInfo("7", TRACK, new CheckIn().zone("Asia/Shanghai"));
    assertEquals(201, first.getStatusCode());
    var outcome = first.getData();
    assertEquals("2026-08-08", outcome.getDay());
    assertEquals(10L, outcome.getReward().getPoints());
    assertEquals("7", outcome.getState().getUser());
    assertEquals(1, outcome.getState().getStreak().getCurrent());

    var repeat = users.checkIn("7", TRACK, new CheckIn());
    assertEquals(false, repeat.getNew());
    assertEquals(10L, repeat.getState().getPoints());
  }

  void awkwardIdStaysText() throws ApiException {
    var id = "a/../b c+d?e=%2F#小明";
    assertEquals(id, users.checkIn(id, TRACK, new CheckIn()).getState().getUser());

    // Here it is in the body, so this is the same user only if the path kept it whole.
    var state = acrossUsers.states(new StatesRequest().users(List.of(id))).getStates().get(0);
    assertEquals(id, state.getUser());
    assertEquals(true, state.getCheckedToday());
    assertEquals(null, state.getCode());
  }

  void badItemSpoilsNoOther() throws ApiException {
    var batch = new BatchCheckIns()
        .addCheckInsItem(new BatchCheckIn().user("lost").zone("Mars/Olympus"))
        .addCheckInsItem(new BatchCheckIn().user("1001"));
    var results = acrossUsers.checkIns(batch).getResults();
    assertEquals(2, results.size());

    var bad = results.get(0);
    assertEquals("lost", bad.getUser());
    assertEquals(400, bad.getStatus());
    assertEquals("unknown_zone", bad.getCode());
    assertEquals(null, bad.getState());

    var good = results.get(1);
    assertEquals("1001", good.getUser());
    assertEquals(201, good.getStatus());
    assertEquals(null, good.getCode());
    assertEquals(10L, good.getState().getPoints());
  }

  void refusalHasItsCode() throws IOException {
    try {
      users.makeUp("8", new MakeUp().day("2026-09-01"), TRACK);
      throw new AssertionError("a day in the future was made up");
    } catch (ApiException refusal) {
      assertEquals(409, refusal.getCode());
      var problem = client.getObjectMapper().readValue(refusal.getResponseBody(), Problem.class);
      assertEquals("day_not_past", problem.getCode());
    }
  }

  private static void assertEquals(Object wanted, Object found) {
    if (!Objects.equals(wanted, found)) {
      throw new AssertionError("wanted " + wanted + ", found " + found);
    }
  }
}
