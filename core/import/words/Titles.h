#pragma once

#include "core/statements/LineItems.h"
#include "core/statements/Period.h"

#include <QStringList>

#include <optional>

// What the words around a statement's figures say about it.
namespace tickmark::importing {

/// The statement that a title names. Other stands for a note or a statement that is not analysed.
[[nodiscard]] std::optional<Statement> statementInTitle(const QString& text);
/// The same for a sheet's name or a code, where "Income" or "BS" is enough.
[[nodiscard]] std::optional<Statement> statementNamed(const QString& text);
/// A name with a legal form at the start of a title, or one that is labelled as the company's.
[[nodiscard]] QString companyInTitle(const QString& text);

/// 0 for a heading such as "This year" or 期末余额, and -1 for "Prior year" or 上期金额.
[[nodiscard]] std::optional<int> relativeYear(const QString& heading);

/// The month in which "Year ended 30 September" says that the year ends, or 0.
[[nodiscard]] int yearEndInTitle(const QString& text);
[[nodiscard]] bool isParentOnly(const QString& heading);
/// Empty where the heading does not say.
[[nodiscard]] std::optional<Basis> basisInHeading(const QString& heading);
/// Why a column holds no period's figures (it is a change, or a trailing period), or nothing.
[[nodiscard]] QString whyNotReported(const QString& heading);

} // namespace tickmark::importing
