#pragma once

#include "core/import/Findings.h"

#include <QRegularExpression>

namespace tickmark::importing {

/// The part of a balance sheet that a line stands in.
enum class Section {
    None,
    CurrentAssets,
    NoncurrentAssets,
    Assets,
    CurrentLiabilities,
    NoncurrentLiabilities,
    Liabilities,
    Equity
};

/// What is known of where a caption stands.
struct CaptionContext
{
    std::optional<Statement> statement;
    Section section = Section::None;
};

struct CaptionMatch
{
    const LineItem* item = nullptr; ///< Null where nothing matches.
    int rank = 0;                   ///< Of several captions for one item, the lowest is used.
    bool isPart = false;            ///< Parts are added up, unless a better caption gives the whole.
    bool isCode = false;            ///< A database's field name, which means little on its own.
    bool isNegated = false;         ///< Such as "Net loss", printed as a positive figure.
    bool isChinese = false;         ///< From Chinese statements, whose fiscal year is the calendar year.
    Certainty certainty = Certainty::None;
};

[[nodiscard]] QRegularExpression caseless(const QString& pattern);

/// A caption without case, spacing, punctuation and numbering: equal for spellings of the same words.
[[nodiscard]] QString captionKey(const QString& caption);

/// Looks up a whole caption in resources/captions; a part of one never matches.
[[nodiscard]] CaptionMatch matchCaption(const QString& caption, CaptionContext context = {});

/// Looks up an XBRL concept, such as "us-gaap:Assets". A filer's own namesake of one ranks below it.
[[nodiscard]] CaptionMatch matchConcept(const QString& name);

/// The place of `text` in a list of resources/captions/words.json, or -1.
[[nodiscard]] int wordRank(const QString& list, const QString& text);
[[nodiscard]] inline bool isWord(const QString& list, const QString& text)
{
    return wordRank(list, text) >= 0;
}

/// The key that narrows a choice of role to one statement.
[[nodiscard]] QString roleKey(const QString& caption, std::optional<Statement> statement);
/// The role that the user chose for a caption, if any.
[[nodiscard]] std::optional<Role> chosenRole(const Roles& roles, const QString& caption,
                                             std::optional<Statement> statement = {});
/// Whether two keys of Roles are spellings of one caption.
[[nodiscard]] bool isSameRoleKey(const QString& first, const QString& second);

} // namespace tickmark::importing
