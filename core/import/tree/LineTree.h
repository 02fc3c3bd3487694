#pragma once

#include <span>
#include <vector>

namespace tickmark::importing {

/// A line of amounts, and what its caption suggests about its place among the totals.
struct TreeLine
{
    enum class Side { Unknown, Debit, Credit };

    std::vector<double> values; ///< By column, as printed. Missing where blank.
    bool looksTotal = false;    ///< Its caption is a total's, or it has none.
    bool isResult = false;      ///< A profit or a net flow, which follows its terms and never leads them.
    bool isDeducted = false;    ///< Captioned "Less".
    bool isBreakdown = false;   ///< Captioned "of which".
    bool opensGroup = false;    ///< The first under a heading.
    bool isDetail = false;      ///< A line item such as revenue, whose terms are all of its own kind.
    int stage =
        0; ///< Of a known profit, or of tax: its order in the income statement. No later one is its term.
    Side side = Side::Unknown;
};

struct LineNode
{
    int parent = -1;
    int sign = 1;             ///< Whether it is added to its parent or taken from it.
    std::vector<int> terms;   ///< The lines that add up to it, in order. "Of which" lines are not among them.
    std::vector<bool> agrees; ///< By column, whether they do.
};

/// Finds which lines add up to which, from the arithmetic of all the columns. A sum must be too exact to be
/// chance, given how many were tried, and a caption that looks like a total's lowers that bar.
[[nodiscard]] std::vector<LineNode> findTree(std::span<const TreeLine> lines);

} // namespace tickmark::importing
