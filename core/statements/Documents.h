#pragma once

#include "core/statements/Panel.h"
#include "core/statements/Source.h"
#include "core/statements/TextDocument.h"

#include <array>
#include <deque>
#include <mutex>
#include <span>

namespace tickmark {

struct Corpus;

/// The two bodies of text that a company-year may have. Saved models store these numbers.
enum class Channel { Posts = 0, Filings = 1 };

/// What became of a document.
enum class Placement { Attached, UnknownCompany, NoPeriod, Stub, Repeat };

struct PlacedDocument
{
    const TextDocument* document = nullptr;
    const Source* source = nullptr;
    Placement placement = Placement::UnknownCompany;
    std::vector<int> rows; ///< Of the panel.
};

/// A project's documents, attached to its company-years. A post belongs to the twelve months that end with
/// a period; a filing to the period that it states, or else to the last one that ended before it. The cells
/// of a table's text columns are filings of their rows.
class Documents
{
public:
    Documents() = default;
    Documents(std::vector<SourcePtr> sources, const Panel& panel);

    [[nodiscard]] const std::vector<PlacedDocument>& all() const { return m_all; }
    [[nodiscard]] const TextDocument& at(int index) const { return *m_all[index].document; }
    /// Indexes into all(), in the order of the sources. Stubs and repeats are not among them.
    [[nodiscard]] std::span<const int> of(int row, Channel channel) const;
    /// Whether any company-year has such text.
    [[nodiscard]] bool has(Channel channel) const { return !m_byRow[int(channel)].empty(); }
    /// The same for a company, with stubs, disclosures and the documents that fit none of its years.
    [[nodiscard]] std::vector<int> about(int company) const { return m_byCompany.value(company); }
    /// The tickers and the spellings by which documents and tables name companies.
    [[nodiscard]] const QStringList& otherNames() const { return m_otherNames; }
    /// The lists that the user loaded or edited, oldest first.
    [[nodiscard]] const std::vector<WordList>& wordLists() const { return m_wordLists; }

    /// Where corpusOf() keeps the word counts, which are made when first wanted.
    struct CorpusSlot
    {
        std::timed_mutex mutex;
        std::shared_ptr<const Corpus> corpus;
    };
    [[nodiscard]] CorpusSlot& corpusSlot() const { return m_corpusSlot; }

private:
    void place(const TextDocument& document, const Source* source, const std::vector<int>& companies,
               const Panel& panel);
    void addCells(const Panel& panel);

    std::vector<SourcePtr> m_sources;
    std::deque<TextDocument> m_cells;
    std::vector<PlacedDocument> m_all;
    std::array<std::vector<std::vector<int>>, 2> m_byRow;
    QHash<int, std::vector<int>> m_byCompany;
    QStringList m_otherNames;
    std::vector<WordList> m_wordLists;
    mutable CorpusSlot m_corpusSlot;
};

[[nodiscard]] QString kindName(const TextDocument& document);
[[nodiscard]] QString placementName(Placement placement);

/// The year that a document would have in a company that keeps the calendar.
[[nodiscard]] int ownYearOf(const TextDocument& document);

/// The last day whose posts count for a row: its period's end, or else 31 December. Null with no year.
[[nodiscard]] QDate cutOffOf(const CompanyPeriod& row);

/// Gives a source of documents the company-years that they speak of.
void addRowsOfDocuments(Source& source);

} // namespace tickmark
