#include "reader/shortcuts/embedding.h"

#include "reader/pace.h"

namespace rowsight {

void embed_each(Model& embedder, std::span<const std::string_view> texts, Control& control,
                const std::function<void(std::size_t, std::vector<float>)>& take) {
  std::size_t place = 0;
  Pace pace("Embedding rows", texts, control);
  for (auto chunk = pace.next(); !chunk.empty(); chunk = pace.next()) {
    const std::vector<std::string> batch(chunk.begin(), chunk.end());
    for (auto& vector : embedder.embed(batch, control)) take(place++, std::move(vector));
  }
}

}  // namespace rowsight
