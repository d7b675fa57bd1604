#include "planner/ground/grounding.h"

namespace rowsight {

std::unique_ptr<Grounding> ground(const Profile& profile, Database& database, std::string question,
                                  const std::function<void(Grounding&)>& link_open_words) {
  auto grounding = std::make_unique<Grounding>(profile, std::move(question));
  grounding->literals = find_literals(grounding->question);
  find_mentions(*grounding);
  add_value_conditions(*grounding, database);
  classify_words(*grounding);
  find_text_words(*grounding, database);
  if (link_open_words) link_open_words(*grounding);
  add_made_fields(*grounding);
  add_sides(*grounding);
  add_literal_conditions(*grounding, database);
  add_field_conditions(*grounding);
  add_combined_conditions(*grounding);
  return grounding;
}

}  // namespace rowsight
