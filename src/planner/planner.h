#pragma once

#include <string>
#include <vector>

#include "model/model.h"
#include "profile/profile.h"
#include "query/query.h"

namespace rowsight {

struct Planning {
  /// Readings with different results, likeliest first. Their results are only the first rows.
  std::vector<Alternative> readings;
  /// Why the tables cannot answer the question; empty if they may.
  std::string refusal;
  /// What the first reading leaves open, which keeps it from being a firm answer.
  std::string reservation;
  /// What the user should know of the first reading, though it casts no doubt.
  std::string note;
  /// Every candidate with its scores, for the trace.
  std::string account;
};

struct PlanningContext {
  const Profile& profile;
  Database& database;
  QueryRunner& queries;
  Reader& reader;
  Model& model;
  Control& control;
};

/// Ranks the ways to read a question. Reads no rows with the model.
Planning plan_question(const std::string& question, const PlanningContext& context);

}  // namespace rowsight
