#pragma once

#include "model/model.h"

namespace rowsight {

/// Stands before another model, and leaves all questions about the model itself to that one.
class ModelFront : public Model {
 public:
  std::string name() override { return model().name(); }
  std::string identity() override { return model().identity(); }
  int context_tokens() override { return model().context_tokens(); }
  int count_tokens(const std::string& text) override { return model().count_tokens(text); }
  bool scores_any_text() override { return model().scores_any_text(); }

 private:
  virtual Model& model() = 0;
};

}  // namespace rowsight
