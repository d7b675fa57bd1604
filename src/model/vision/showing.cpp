#include "model/endpoint/server.h"
#include "model/vision.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace {

class Showing : public Model {
 public:
  Showing(std::string picture, std::shared_ptr<VisionModel> model)
      : picture_(std::move(picture)), model_(std::move(model)) {}

  std::string name() override { return model_->name(); }
  std::string identity() override { return model_->identity() + " seeing " + sha256(picture_); }
  int context_tokens() override { return model_->context_tokens(); }
  int count_tokens(const std::string& text) override { return estimate_tokens(text); }
  bool scores_any_text() override { return false; }

  std::vector<Generation> generate(std::span<const GenerateRequest> requests,
                                   Control& control) override {
    std::vector<Generation> replies;
    for (const auto& request : requests) {
      const auto& reply = replies.emplace_back(model_->look(picture_, request, control));
      if (!reply.error.empty()) throw Error(reply.error);
    }
    return replies;
  }

  std::vector<Scores> score(std::span<const ScoreRequest> /*requests*/,
                            Control& /*control*/) override {
    throw std::logic_error("a vision model gives no scores");
  }

  std::vector<std::vector<float>> embed(std::span<const std::string> /*texts*/,
                                        Control& /*control*/) override {
    throw std::logic_error("a vision model gives no vectors");
  }

 private:
  std::string picture_;
  std::shared_ptr<VisionModel> model_;
};

}  // namespace

std::shared_ptr<Model> showing(std::string picture, std::shared_ptr<VisionModel> model) {
  return std::make_shared<Showing>(std::move(picture), std::move(model));
}

bool sees(VisionModel& model, Control& control) {
  constexpr int pixels = 64 * 64;
  // A PPM file, which llama.cpp reads as it does a PNG.
  std::string green_square = "P6\n64 64\n255\n";
  for (int i = 0; i < pixels; ++i) green_square += "\x10\xC0\x10";
  const auto reply = model.look(green_square, {make_prompt("check/picture"), 16}, control);
  return ascii_lower(reply.text).find("green") != std::string::npos;
}

}  // namespace rowsight
