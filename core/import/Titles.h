#pragma once

#include "core/statements/LineItems.h"

#include <QStringList>

#include <optional>

// What the words around a statement's figures say about it.
namespace tickmark::importing {

/// The statement that a title names. Other stands for a note or a statement that is not analysed.
[[nodiscard]] std::optional<Statement> statementInTitle(const QString& text);
/// The same for a sheet's name or a code, where "Income" or "BS" is enough.
[[nodiscard]] std::optional<Statement> statementNamed(const QString& text);
/// The statement that captions belong to, where they all point to one.
[[nodiscard]] std::optional<Statement> statementOfCaptions(const QStringList& captions);

/// A name with a legal form at the start of a title, or one that is labelled as the company's.
[[nodiscard]] QString companyInTitle(const QString& text);

/// 0 for a heading such as "This year" or 期末余额, and -1 for "Prior year" or 上期金额.
[[nodiscard]] std::optional<int> relativeYear(const QString& heading);

/// Whether a text dates the file, as "Exported 2 May 2024" does, and not its figures.
[[nodiscard]] bool isFileDate(const QString& text);
[[nodiscard]] bool isParentOnly(const QString& heading);
[[nodiscard]] bool isRestated(const QString& heading);
/// Why a column is no year's reported figures (a budget, a change, a trailing period), or nothing.
[[nodiscard]] QString whyNotReported(const QString& heading);

} // namespace tickmark::importing
