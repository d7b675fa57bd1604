#include "model/open.h"

#include "model/choice.h"
#include "model/embedded.h"
#include "model/endpoint.h"
#include "rowsight/models.h"

namespace rowsight {

std::shared_ptr<Model> open_model(const ModelOptions& options,
                                  const std::filesystem::path& cache_dir, Control& control) {
  if (!options.endpoints.empty()) return open_endpoints(options, control);
  const auto open = [&](const ModelFile& model) {
    return open_embedded({.file = model.file,
                          .name = model.name,
                          .state_dir = cache_dir.empty() ? cache_dir : cache_dir / "states",
                          .converted_dir = converted_dir(),
                          .threads = options.threads,
                          .thinking = options.thinking});
  };
  return options.model.empty() ? open_chosen(open, control)
                               : open(obtain_model(options.model, control));
}

}  // namespace rowsight
