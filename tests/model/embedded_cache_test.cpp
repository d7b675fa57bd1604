#include <sys/resource.h>

#include <csignal>
#include <future>

#include "embedded_fixture.h"
#include "model/embedded/int8/product.h"
#include "model/embedded/int8/rows.h"

namespace rowsight::embedded {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_in(const fs::path& dir) {
  if (!fs::exists(dir)) return {};
  return {fs::directory_iterator(dir), fs::directory_iterator()};
}

void flip_a_bit(const fs::path& path) {
  auto bytes = read_file(path);
  bytes[bytes.size() / 2] ^= 1;
  write_file_atomically(path, bytes);
}

class EmbeddedStates : public TinyModelTest {
 protected:
  static constexpr int row_tokens = 300;
  static constexpr int row_bytes = 170'000;

  std::vector<std::string> make_rows(std::size_t count) {
    std::vector<std::string> texts;
    while (texts.size() < count) texts.push_back(letters(row_tokens));
    return texts;
  }

  /// Asks about each row in a call of its own, in a new process. Gives how many had to be read.
  int scan(const std::string& question) {
    const auto model = open();
    int read = 0;
    for (const auto& row : rows)
      read += score_and_check(*model, {{ask(row, question), {"a"}}}) >= row_tokens ? 1 : 0;
    return read;
  }

  std::vector<std::string> rows = make_rows(6);
};

TEST_F(EmbeddedStates, DamagedFilesAreComputedAgainAndReplaced) {
  scan("One?");
  const auto files = files_in(states);
  ASSERT_EQ(files.size(), 6);
  flip_a_bit(files[0]);
  fs::resize_file(files[1], 1000);
  fs::resize_file(files[2], 0);
  fs::copy_file(files[5], files[3], fs::copy_options::overwrite_existing);
  EXPECT_EQ(scan("Two?"), 4);
  EXPECT_EQ(scan("Three?"), 0);
}

TEST_F(EmbeddedStates, AScanLargerThanTheCapKeepsItsFirstRowsUntilAnotherNeedsTheRoom) {
  const Setting cap("ROWSIGHT_STATE_CACHE_GB", fmt::format("{}", 4.3 * row_bytes / 1e9));
  EXPECT_EQ(scan("One?"), 6);
  EXPECT_EQ(scan("Two?"), 2);
  EXPECT_EQ(scan("Three?"), 2);
  rows = make_rows(3);
  EXPECT_EQ(scan("One?"), 3);
  EXPECT_EQ(scan("Two?"), 0);
  EXPECT_EQ(files_in(states).size(), 4);
}

TEST_F(EmbeddedStates, OnlyThePartAfterThePreviousMarkIsStoredAndPrivately) {
  score_and_check(*open(), {{{{{"user", rows[0] + "one?", {row_tokens, row_tokens + 3}}}}, {"a"}},
                            {{{{"user", rows[0] + "two?", {row_tokens, row_tokens + 3}}}}, {"a"}}});
  std::uintmax_t bytes = 0;
  for (const auto& path : files_in(states)) {
    bytes += fs::file_size(path);
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  }
  EXPECT_EQ(files_in(states).size(), 3);
  EXPECT_LT(bytes, row_bytes);
  EXPECT_EQ(fs::status(states).permissions(), fs::perms::owner_all);
}

TEST_F(EmbeddedStates, ALongRowIsStoredInPieces) {
  rows = {letters(1500)};
  EXPECT_EQ(scan("One?"), 1);
  EXPECT_EQ(files_in(states).size(), 2);
  EXPECT_EQ(scan("Two?"), 0);
}

TEST_F(EmbeddedStates, AnotherModelFileUsesNoneOfThem) {
  scan("One?");
  TinyModel("llama", 64, GGML_TYPE_F16).write(file);
  EXPECT_EQ(scan("One?"), 6);
}

TEST_F(EmbeddedStates, WhenWritesFailStatesStayInMemoryAndNoFileIsLeft) {
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{row_bytes / 2, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const auto model = open();
  score_and_check(*model, {{ask(rows[0], "One?"), {"a"}}, {ask(rows[1], "One?"), {"a"}}});
  const auto tokens = score_and_check(*model, {{ask(rows[1], "Two?"), {"a"}}});
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);
  EXPECT_LT(tokens, 25);
  EXPECT_THAT(files_in(states), testing::IsEmpty());
}

TEST_F(EmbeddedStates, TwoModelsShareAFolderAtOnce) {
  auto other = std::async(std::launch::async, [&] { scan("One?"); });
  scan("Two?");
  other.get();
  EXPECT_EQ(scan("Three?"), 0);
  EXPECT_EQ(files_in(states).size(), 6);
}

class EmbeddedInt8 : public TinyModelTest {
 protected:
  void SetUp() override {
    if (int8_layout(*ggml_new_tensor_2d(tensors.get(), GGML_TYPE_F16, 256, 256)).empty())
      GTEST_SKIP() << "oneDNN has no fast 8-bit product for this CPU";
  }
  ggml_context_ptr tensors{ggml_init({.mem_size = 16 << 20})};
};

TEST_F(EmbeddedInt8, AProductIsCloseDespiteOutliersAndAMean) {
  constexpr int inputs = 576;
  constexpr int outputs = 200;
  std::normal_distribution<float> normal(0.5F, 1);
  auto* weights = ggml_new_tensor_2d(tensors.get(), GGML_TYPE_F16, inputs, outputs);
  auto* halves = static_cast<ggml_fp16_t*>(weights->data);
  // The weights ignore the outlier, so the result depends on the small values alone.
  for (int i = 0; i < inputs * outputs; ++i)
    halves[i] = ggml_fp32_to_fp16(i % inputs == 5 ? 0 : normal(random));
  const auto converted = convert_matrix(*weights, 2);
  Int8Product product;
  for (const int rows : {1, 7, 70}) {
    auto* input = ggml_new_tensor_2d(tensors.get(), GGML_TYPE_F32, inputs, rows);
    auto* values = static_cast<float*>(input->data);
    for (int i = 0; i < inputs * rows; ++i) values[i] = i % inputs == 5 ? 200 : normal(random);
    auto* output = ggml_mul_mat(tensors.get(), weights, input);
    product.set_input(*input, 1 + rows % 2);
    product.multiply(converted, *output);
    double squares = 0;
    for (int i = 0; i < rows * outputs; ++i) {
      double error = -static_cast<float*>(output->data)[i];
      for (int k = 0; k < inputs; ++k)
        error +=
            values[i / outputs * inputs + k] * ggml_fp16_to_fp32(halves[i % outputs * inputs + k]);
      squares += error * error;
    }
    // Results are near 144. Without the rotation, errors are near 12.
    EXPECT_LT(std::sqrt(squares / (rows * outputs)), 5) << rows << " rows";
  }
}

TEST_F(EmbeddedInt8, ZerosStayZerosAndInvalidNumbersShow) {
  std::vector<float> row(64);
  std::vector<std::uint8_t> rounded(64);
  EXPECT_EQ(rotate_and_round(row, 127, rounded.data()), 0);
  EXPECT_THAT(rounded, testing::Each(int8_zero));
  row[37] = std::nanf("");
  EXPECT_TRUE(std::isnan(rotate_and_round(row, 127, rounded.data())));
}

TEST_F(EmbeddedInt8, ScoresAreCloseAndADamagedCopyIsRebuilt) {
  TinyModel("llama", 256, GGML_TYPE_F16).write(file);
  const std::vector<ScoreRequest> requests{{ask(letters(80)), {"a", "bc"}}, {ask("d"), {"e"}}};
  const auto scores = [&](const char* setting) {
    const Setting int8("ROWSIGHT_INT8", setting);
    score_and_check(*open(), requests, 0.4);
    return open()->score(requests, control).front().logprobs;
  };
  const auto plain = scores("off");
  EXPECT_THAT(files_in(copies), testing::IsEmpty());
  const auto converted = scores("always");
  EXPECT_NE(converted, plain);
  ASSERT_EQ(files_in(copies).size(), 2 * 7);
  for (const auto& path : files_in(copies)) flip_a_bit(path);
  EXPECT_EQ(scores("always"), converted);
  scores("auto");
  EXPECT_EQ(files_in(copies).size(), 2 * 7 + 1) << "the trial's result is remembered";
  remove_converted(TinyModel("llama").write(dir.path() / "other.gguf"), copies);
  EXPECT_EQ(files_in(copies).size(), 2 * 7 + 1);
  remove_converted(file, copies);
  EXPECT_THAT(files_in(copies), testing::IsEmpty());
}

}  // namespace
}  // namespace rowsight::embedded
