#pragma once

#include "core/indicators/FormulaGraph.h"
#include "core/support/Result.h"

#include <QStringList>

#include <functional>

namespace tickmark {

inline constexpr int formulaLengthLimit = 2000;

/// A stretch of a formula's text.
struct TextSpan
{
    int start = 0;
    int length = 0;
};

/// Compiles what a name stands for, or says why it cannot.
using NameResolver = std::function<Result<NodeId>(const QString& name)>;

/// Compiles a formula into `graph`. On failure `fault`, if given, receives the text to blame.
Result<NodeId> parseFormula(const QString& text, FormulaGraph& graph, const NameResolver& resolve,
                            TextSpan* fault = nullptr);

/// A remedy for a misspelt name: the nearest of `names` as a question, or else `otherwise`.
[[nodiscard]] QString suggestName(const QString& name, const QStringList& names, const QString& otherwise);

} // namespace tickmark
