#pragma once

#include "core/import/ImportLog.h"
#include "core/import/meanings/Section.h"
#include "core/import/words/Vocabulary.h"

namespace tickmark::importing {

/// What is known of where a caption stands.
struct CaptionContext
{
    std::optional<Statement> statement;
    Section section = Section::None;
    bool isCoded = false; ///< Among a database's field names, which then count for more than everyday words.
};

/// One thing that a caption may mean.
struct CaptionMatch
{
    enum class Evidence { Dictionary, Keywords, Similarity };

    const LineItem* item = nullptr; ///< Null where nothing matches.
    int rank = 0;                ///< Of several captions for one item, the lowest is used. Parts share one.
    bool isPart = false;         ///< It is added to the item's other lines.
    bool isCode = false;         ///< A database's field name, which means little on its own.
    bool isNegated = false;      ///< Such as "Net loss", printed as a positive figure.
    bool isLoose = false;        ///< Such as "Total income", which may take in lines of other items.
    bool needsAdjusting = false; ///< A profit before the minority's share, or equity without preferred stock.
    bool isChinese = false;      ///< From Chinese statements, whose fiscal year is the calendar year.
    Certainty certainty = Certainty::None;
    Evidence evidence = Evidence::Dictionary;
    double likelihood = 0; ///< By the fitted matcher, where it was asked.
    QString entry;         ///< The code, concept or keywords that matched, as the resource writes them.

    [[nodiscard]] bool is(const char* id) const { return item && item->id == QLatin1String(id); }
};

/// Looks up a whole caption, as it stands and then without its asides. A part of one never matches.
[[nodiscard]] CaptionMatch matchCaption(const QString& caption, CaptionContext context = {});
/// Looks up an XBRL concept, such as "us-gaap:Assets" or "core:Creditors[WithinOneYear]". A filer's own
/// namesake of one ranks below it.
[[nodiscard]] CaptionMatch matchConcept(const QString& name);
/// The codes or concepts that include one by their definition, directly or through others.
[[nodiscard]] QSet<QString> entriesContaining(const QString& entry);
/// Every caption that the dictionary has for an item, in any language.
[[nodiscard]] QStringList synonymsOf(const LineItem& item);
/// The statement that captions belong to, where they all point to one.
[[nodiscard]] std::optional<Statement> statementOfCaptions(const QStringList& captions);

} // namespace tickmark::importing
