#pragma once

#include <memory>
#include <string_view>

#include "model/model.h"
#include "rowsight/model_options.h"

namespace rowsight {

struct ModelFile;

/// A model that reads pictures. Its names and faults are as in `Model`. Safe to call from several
/// threads.
class VisionModel {
 public:
  virtual ~VisionModel() = default;

  virtual std::string name() = 0;
  virtual std::string identity() = 0;
  virtual int context_tokens() = 0;
  /// The reply to the prompt, with the bytes of a PNG file before its last message.
  virtual Generation look(std::string_view picture, const GenerateRequest& request,
                          Control& control) = 0;
};

/// As `open_model`, with the defaults for vision.
std::shared_ptr<VisionModel> open_vision(const ModelOptions& options, Control& control);
/// Run in this process by llama.cpp's mtmd. The files are loaded on first need.
std::shared_ptr<VisionModel> open_embedded_vision(const ModelFile& model, int threads);
std::shared_ptr<VisionModel> open_vision_endpoints(const ModelOptions& options,
                                                   const Control& control);

/// The model with the picture before every prompt, so that its calls are counted and remembered
/// like any other's. It only generates, and throws if a request fails.
std::shared_ptr<Model> showing(std::string picture, std::shared_ptr<VisionModel> model);

/// The self-check: whether it names the colour of a plain square.
bool sees(VisionModel& model, Control& control);

}  // namespace rowsight
