// Changes the tests of a query.
#pragma once

#include "methods/follow_up/request.h"
#include "methods/follow_up/wording.h"

namespace rowsight::follow_up {

/// The query that a follow-up is changing, and what the changes need.
struct Draft {
  Outline outline;
  const Profile& profile;
  Glossary& glossary;
  Choices& choices;
  bool bare = false;  ///< No preposition leads up to the new test: "what about kettles?".

  /// Joins the tables whose columns the SQL uses. Throws `Unresolved` if no key leads to one.
  void reach(const std::string& sql);
  /// Adds a test, unless it is there.
  void require(const std::string& test);
};

/// Whether the two use the same columns, and of a date the same part: a test of the month stands
/// beside one of the year, and replaces one of the quarter.
bool same_subject(const std::string& a, const std::string& b, const Profile& profile);

/// Whether the test sets something equal to one value.
bool is_equality(const std::string& test);

/// Adds the test, in place of any that it supersedes. `replaced` holds the values that the user
/// named as going.
void put_test(Draft& draft, const std::string& test, Manner manner,
              const std::set<std::string>& replaced = {});

/// Compares with another number: "and over 200?". `sign` is empty to keep the comparison.
void put_number(Draft& draft, const std::string& number, const std::string& sign, Manner manner);

/// Removes the tests with the same subject as the SQL. Returns whether there were any.
bool drop_tests(Draft& draft, const std::string& subject);

}  // namespace rowsight::follow_up
