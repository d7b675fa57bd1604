#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "methods/answer_text.h"
#include "model/model.h"
#include "profile/profile.h"
#include "query/query.h"

namespace rowsight {

class Roles;

/// Everything that a method may use to answer one question.
struct MethodContext {
  Catalog& catalog;
  const Profile& profile;
  QueryRunner& queries;
  Reader& reader;
  Model& model;
  Control& control;
  std::vector<TraceStep>* trace = nullptr;  ///< Model calls are added by the engine.
  std::filesystem::path cache_dir;  ///< For what outlives the question; if empty, nothing does.
  Roles* roles = nullptr;  ///< If null, `model` plays every role and nothing reads pictures.
};

/// Fills the answer; of `usage`, only `rows_read`.
using Method = std::function<Answer(MethodContext& context, const std::string& question)>;

/// `name` may end in settings: "rot:unit=column,shots=2". Throws `UsageError`, with the choices, if
/// there is no such method, setting or value.
Method find_method(std::string_view name);
std::vector<std::string> method_names();

/// How sure the readings behind a result are; 1 if there are none.
double mean_certainty(const std::vector<double>& certainties);

/// Runs the query and fills in the answer's result, text, SQL, evidence and notices.
/// Failed readings make it unsure.
Answer answer_from(const std::string& sql, QueryResult outcome);

}  // namespace rowsight
