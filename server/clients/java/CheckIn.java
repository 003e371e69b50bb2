import daybit.ApiClient;
import daybit.ApiException;
import daybit.api.UsersApi;

class CheckIn {
  public static void main(String[] args) throws ApiException {
    var client = new ApiClient();
    client.updateBaseUri(System.getenv("DAYBIT_URL").replaceFirst("/$", ""));
    var key = System.getenv("DAYBIT_API_KEY");
    client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + key));

    var body = new daybit.model.CheckIn().zone("Asia/Shanghai");
    var outcome = new UsersApi(client).checkIn("42", "default", body);
    var streak = outcome.getState().getStreak().getCurrent();
    System.out.println("streak " + streak + ", earned " + outcome.getReward().getPoints());
  }
}
