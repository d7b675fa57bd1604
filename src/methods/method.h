#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"
#include "profile/profile.h"
#include "query/query.h"

namespace rowsight {

/// Everything that a method may use to answer one question.
struct MethodContext {
  Catalog& catalog;
  const Profile& profile;
  QueryRunner& queries;
  Reader& reader;
  Model& model;
  Control& control;
  std::vector<TraceStep>* trace = nullptr;  ///< Model calls are added by the engine.
};

/// Fills the answer; of `usage`, only `rows_read`.
using Method = Answer (*)(MethodContext& context, const std::string& question);

/// Throws `UsageError`, with the known names, if there is no such method.
Method find_method(std::string_view name);
std::vector<std::string> method_names();

/// A result as the short text of an answer: "4", "Yes", "Oslo, Lima", "12 rows".
std::string answer_text(const Rows& result);

/// How sure the readings behind a result are; 1 if there are none.
double mean_certainty(const std::vector<double>& certainties);

/// Runs the query and fills in the answer's result, text, SQL, evidence and notices.
/// Failed readings make it unsure.
Answer answer_from(const std::string& sql, QueryResult outcome);

}  // namespace rowsight
