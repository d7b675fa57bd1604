#pragma once

#include <string>
#include <vector>

#include "rowsight/workspace.h"

namespace rowsight::server {

// Each function gives one JSON object on one line, as openapi.json describes it.

std::string contents_json(const WorkspaceContents& contents);
std::string page_json(const Page& page);
/// With the first rows of a long result.
std::string turn_json(const Turn& turn);
std::string evidence_json(const Turn& turn, const std::vector<std::vector<Verdict>>& verdicts);
std::string verdicts_json(const VerdictPage& page);
std::string correction_json(const Correction& correction);
std::string corrections_json(const std::vector<Correction>& corrections);
std::string saved_json(const SavedQuestion& saved);
std::string saved_list_json(const std::vector<SavedQuestion>& all);

std::string progress_json(const Progress& progress);
std::string message_json(const std::string& message);
/// A row as it is read.
std::string glimpse_json(const std::string& text, const Value& value);

}  // namespace rowsight::server
