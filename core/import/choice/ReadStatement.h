#pragma once

#include "core/import/meanings/Dictionary.h"
#include "core/import/tables/PrintedLines.h"
#include "core/import/tree/LineTree.h"

namespace tickmark::importing {

/// A printed line, with all that has been worked out about it.
struct ReadLine
{
    PrintedLine printed;
    QString name; ///< Unique within the run, for the user to choose its role by.
    LineNode node;
    Section section = Section::None;
    CaptionMatch match; ///< What the line means. A total that gives way to another keeps its meaning.

    const LineItem* item = nullptr;
    int precedence = 0;
    int creditSign = 0; ///< Makes the printed figures positive on the credit side. 0 where unknown.
    int itemSign = 1;
    bool isChosen = false;
    bool isIgnored = false;
    bool isWorkedOut = false; ///< A sum that the file does not print.
    QString note;
    std::vector<Suggestion> suggestions;

    [[nodiscard]] bool isTotal() const { return !node.terms.empty(); }
    /// Arithmetic ties it to other lines.
    [[nodiscard]] bool isPlaced() const { return node.parent >= 0 || isTotal(); }
    [[nodiscard]] bool isSubtotal() const { return match.item && match.item->isSubtotal; }
    /// Over all columns, as printed.
    [[nodiscard]] double sum() const;
};

/// One statement's lines, as they are being read. Lines refer to each other by their indexes.
struct ReadStatement
{
    Statement statement = Statement::Other;
    bool isTitled = false;
    std::vector<ReadLine> lines;

    [[nodiscard]] int count() const { return int(lines.size()); }
    /// The first line with a meaning, or -1.
    [[nodiscard]] int find(const char* id) const;
    [[nodiscard]] bool isBelow(int line, int ancestor) const;
    /// Whether any line below `ancestor` has a meaning.
    [[nodiscard]] bool holdsBelow(int ancestor, const char* id) const;
    [[nodiscard]] int rootOf(int line) const;
    /// Every line, each after the total that it belongs to.
    [[nodiscard]] std::vector<int> topDown() const;
};

/// Takes a run through the stages: its tree, its totals, its sections, its signs and its line items.
[[nodiscard]] ReadStatement readRun(LineRun run, const Roles& roles);

} // namespace tickmark::importing
