#include "model/hub/repository.h"

#include <gmock/gmock.h>

#include "rowsight/error.h"

namespace rowsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

FileSelection pick(const std::vector<std::string>& paths, const std::string& quant = "",
                   std::int64_t bytes = 1) {
  std::vector<RepositoryFile> files;
  files.reserve(paths.size());
  for (const auto& path : paths) files.push_back({path, bytes});
  return select_files(files, quant, "it");
}

std::vector<std::string> paths_of(const FileSelection& selection) {
  std::vector<std::string> paths;
  paths.reserve(selection.files.size());
  for (const auto& file : selection.files) paths.push_back(file.path);
  return paths;
}

TEST(HubName, IsAnOwnerANameAndPerhapsAQuantisation) {
  EXPECT_EQ(HubName::parse("a-b/c.d:q4_k_m")->repository, "a-b/c.d");
  EXPECT_EQ(HubName::parse("a-b/c.d:q4_k_m")->quant, "Q4_K_M");
  for (const auto* text :
       {"name", "a/b/c", "../b", "a/..", "/a", "models/a.gguf", "a/b:", "a/b:.."})
    EXPECT_FALSE(HubName::parse(text)) << text;
}

TEST(Repository, AddsAProjectorOnlyForAVisionModel) {
  const auto seeing = [](const std::vector<RepositoryFile>& files) {
    return paths_of(select_files(files, "", "it", Sight::needed));
  };
  EXPECT_THAT(seeing({{"v-Q4_K_M.gguf"}, {"mmproj-v-Q8_0.gguf"}, {"mmproj-v-F16.gguf"}}),
              ElementsAre("v-Q4_K_M.gguf", "mmproj-v-F16.gguf"));
  EXPECT_THAT([&] { seeing({{"v-Q4_K_M.gguf"}}); },
              ThrowsMessage<Error>(HasSubstr("no projector")));
  const auto two = [&] { seeing({{"v.gguf"}, {"mmproj-v-F16.gguf"}, {"mmproj-w-F16.gguf"}}); };
  EXPECT_THAT(two, ThrowsMessage<Error>(HasSubstr("several models")));
}

TEST(Repository, PicksTheQuantisationByItsWholeName) {
  const std::vector<std::string> files = {"m-BF16.gguf",   "m.f16.gguf",  "mmproj-F16.gguf",
                                          "m-Q4_K_M.gguf", "m-Q6_K.gguf", "m-Q6_K_L.gguf",
                                          "m-IQ4_XS.gguf", "config.json", "model.safetensors"};
  EXPECT_THAT(paths_of(pick(files)), ElementsAre("m-Q4_K_M.gguf"));
  EXPECT_THAT(paths_of(pick(files, "F16")), ElementsAre("m.f16.gguf"));
  EXPECT_THAT(paths_of(pick(files, "Q6_K")), ElementsAre("m-Q6_K.gguf"));
  EXPECT_THAT([&] { pick(files, "Q2_K"); },
              ThrowsMessage<Error>(HasSubstr("BF16, F16, IQ4_XS, Q4_K_M, Q6_K, Q6_K_L")));
}

TEST(Repository, TakesEveryPartOfASplitModel) {
  EXPECT_THAT(paths_of(pick({"Q8_0/m-00002-of-00002.gguf", "Q8_0/m-00001-of-00002.gguf"})),
              ElementsAre("Q8_0/m-00001-of-00002.gguf", "Q8_0/m-00002-of-00002.gguf"));
}

TEST(Repository, DoesNotGuessBetweenModels) {
  EXPECT_THAT([] { pick({"a.gguf", "b.gguf"}); },
              ThrowsMessage<Error>(HasSubstr("a.gguf, b.gguf")));
}

TEST(Repository, LeavesOutCodePicklesAndPathsThatLeaveTheFolder) {
  EXPECT_THAT(paths_of(pick({"config.json", "model.safetensors", "modeling.py", "pytorch_model.bin",
                             "onnx/config.json", "1_Pooling/config.json", "../a.gguf", "/b.gguf"})),
              ElementsAre("1_Pooling/config.json", "config.json", "model.safetensors"));
  EXPECT_THROW(pick({"config.json", "pytorch_model.bin"}), Error);
}

TEST(Repository, QuantisesSmallModelsLess) {
  EXPECT_EQ(pick({"config.json", "model.safetensors"}, "", 2'000'000'000).quant, "Q4_K_M");
  EXPECT_EQ(pick({"config.json", "model.safetensors"}).quant, "Q8_0");
  EXPECT_EQ(pick({"config.json", "model.safetensors", "modules.json"}).quant, "F16");
}

}  // namespace
}  // namespace rowsight
