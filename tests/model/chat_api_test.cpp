#include "model/endpoint/chat_api.h"

#include <gmock/gmock.h>

#include <cstdlib>

#include "model/endpoint/server.h"

namespace rowsight {
namespace {

using testing::ElementsAre;
using testing::FloatEq;
using testing::HasSubstr;
using testing::Not;

TEST(Endpoint, OpenAisKeyGoesToOpenAiAlone) {
  unsetenv("ROWSIGHT_API_KEY");
  setenv("OPENAI_API_KEY", "theirs", 1);
  EXPECT_EQ(api_key_for(Url::parse("https://api.openai.com/v1")), "theirs");
  for (const auto* address : {"http://api.openai.com", "https://api.openai.com.example",
                              "https://api.openai.com@other.example", "http://localhost"})
    EXPECT_EQ(api_key_for(Url::parse(address)), "") << address;
  unsetenv("OPENAI_API_KEY");
}

TEST(Endpoint, AnAddressIsShownWithoutItsSecrets) {
  const auto url = endpoint_url("https://me:pw@host.example:8/v1/?key=k");
  EXPECT_EQ(url.shown(), "https://host.example:8/v1");
  EXPECT_EQ(url.with("/models"), "https://me:pw@host.example:8/v1/models?key=k");
}

TEST(Endpoint, OnlyThisMachineIsSpokenToInTheClearUnasked) {
  EXPECT_EQ(endpoint_url("localhost:8080").shown(), "http://localhost:8080");
  for (const auto* address : {"host.example", "127.0.0.1.example", "ftp://localhost"})
    EXPECT_THROW(endpoint_url(address), UsageError) << address;
}

TEST(Endpoint, ReadsTheContextSizeOfEachKindOfServer) {
  const auto models = parse_models(
      R"({"data": [{"id": "a", "max_model_len": 1}, {"id": "b", "meta": {"n_ctx": 2}},
                   {"id": "c", "context_length": null}, 7]})");
  const auto context = [](int size) { return testing::Field(&ServedModel::context, size); };
  EXPECT_THAT(models, ElementsAre(context(1), context(2), context(0)));
  EXPECT_THAT(parse_models("<html>"), testing::IsEmpty());
}

TEST(Endpoint, AComplaintAboutLengthChangesNoParameter) {
  Dialect dialect;
  const HttpResponse response{.status = 400,
                              .body = R"({"message": "max_completion_tokens is too large: )"
                                      R"(the maximum context length is 9"})"};
  EXPECT_FALSE(dialect.adapt(chat_request("m", {}, dialect), response));
  EXPECT_EQ(fault_of(response, "").kind, Fault::Kind::request);
}

TEST(Endpoint, AsksForFewerAlternativesBeforeGivingThemUp) {
  Dialect dialect;
  const auto request = [&] { return chat_request("m", {.alternatives = true}, dialect); };
  const HttpResponse complaint{.status = 400, .body = "top_logprobs is out of range"};
  ASSERT_TRUE(dialect.adapt(request(), complaint));
  EXPECT_THAT(request(), HasSubstr(R"("top_logprobs":5)"));
  ASSERT_TRUE(dialect.adapt(request(), complaint));
  EXPECT_THAT(request(), Not(HasSubstr("logprobs")));
  EXPECT_FALSE(dialect.adapt(request(), complaint));
}

TEST(Endpoint, EmbeddingsComeInOrderAndOfLengthOne) {
  const std::string body =
      R"({"data": [{"index": 1, "embedding": [0, 2]}, {"index": 0, "embedding": [3, 4]}]})";
  EXPECT_THAT(parse_embeddings(body, 2),
              ElementsAre(ElementsAre(FloatEq(0.6F), FloatEq(0.8F)), ElementsAre(0, 1)));
  EXPECT_THROW(parse_embeddings(body, 3), Fault);
}

}  // namespace
}  // namespace rowsight
