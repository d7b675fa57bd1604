#include "model/open.h"

#include "model/embedded.h"

namespace rowsight {

std::shared_ptr<Model> open_model(const ModelOptions& options,
                                  const std::filesystem::path& cache_dir, Control& /*control*/) {
  return open_embedded({.file = options.model,
                        .state_dir = cache_dir.empty() ? cache_dir : cache_dir / "states",
                        .threads = options.threads,
                        .thinking = options.thinking});
}

}  // namespace rowsight
