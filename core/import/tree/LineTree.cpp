#include "core/import/tree/LineTree.h"

#include "core/support/Missing.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <ranges>

namespace tickmark::importing {
namespace {

constexpr int longestRun = 400;
constexpr int mostSignedTerms = 12;
constexpr int mostTermsAroundMemos = 7;   ///< Where any of them may also be taken away.
constexpr int longestRunAroundMemos = 40; ///< Where all the rest are added.
/// A sum must be this many bits less likely than chance, beyond the number of sums that were tried.
constexpr double marginOfTotals = 3;
constexpr double marginOfLooseTotals = 9; ///< Those that pass over lines, or are out in some column.
constexpr double marginOfOtherLines = 11;
constexpr int fewTerms = 3; ///< So short a sum under a total's caption needs no margin.

/// One way to make up a total. Coefficients go with the nearest lines first, and are 1, -1, or 0 for a memo.
struct Sum
{
    std::vector<int> coefficients;
    std::vector<bool> agrees;
    int agreeing = 0;
};

/// Looks for the sum that one line is, among the lines beside it.
class SumSearch
{
public:
    SumSearch(std::span<const TreeLine> lines, int total, std::vector<int> nearestFirst,
              std::span<const double> steps, bool mayDiffer)
        : m_mayDiffer(mayDiffer), m_lines(lines), m_total(lines[total]), m_near(std::move(nearestFirst)),
          m_steps(steps), m_sums(steps.size())
    {
        m_given =
            int(std::ranges::count_if(m_total.values, [](double value) { return std::abs(value) > 0; }));
    }

    /// The nearest lines, all added, or all taken away as costs in brackets are under a total without them.
    void tryRuns()
    {
        for (const bool obeysLess : {true, false}) {
            restart();
            for (int count = 1; count <= std::min(longestRun, size()) && !isSettled(); ++count) {
                const TreeLine& line = m_lines[m_near[count - 1]];
                const bool isPositive =
                    std::ranges::any_of(line.values, [](double value) { return value > 0; });
                push(obeysLess && line.isDeducted && isPositive ? -1 : 1);
                consider(count);
            }
        }
    }

    void trySigns()
    {
        for (int count = 2; count <= std::min(mostSignedTerms, size()) && !isSettled(); ++count)
            tryAll(count, {1, -1});
    }

    /// Sums that pass over lines which are not part of them.
    void tryMemos()
    {
        for (int count = 3; count <= std::min(longestRunAroundMemos, size()) && !isSettled(); ++count) {
            restart();
            addSkipping(count, 2);
        }
        for (int count = 3; count <= std::min(mostTermsAroundMemos, size()) && !isSettled(); ++count)
            tryAll(count, {1, -1, 0});
    }

    /// A long list of costs, all taken from the one or two lines of income above them.
    void tryDeductions()
    {
        for (int count = mostSignedTerms + 1; count <= std::min(longestRun, size()) && !isSettled();
             ++count) {
            for (const int added : {1, 2}) {
                restart();
                for (int index = 0; index < count; ++index)
                    push(index < count - added ? -1 : 1);
                consider(2.0 * count);
            }
        }
    }

    [[nodiscard]] const std::optional<Sum>& best() const { return m_best; }

private:
    [[nodiscard]] int size() const { return m_given == 0 ? 0 : int(m_near.size()); }
    [[nodiscard]] bool isSettled() const { return m_best && m_best->agreeing == m_given; }
    [[nodiscard]] double valueOf(size_t term, size_t column) const
    {
        const double value = m_lines[m_near[term]].values[column];
        return isMissing(value) ? 0 : value;
    }

    void restart()
    {
        m_coefficients.clear();
        std::ranges::fill(m_sums, 0.0);
    }

    void push(int coefficient)
    {
        for (size_t column = 0; column < m_sums.size(); ++column)
            m_sums[column] += coefficient * valueOf(m_coefficients.size(), column);
        m_coefficients.push_back(coefficient);
    }

    void pop()
    {
        const int coefficient = m_coefficients.back();
        m_coefficients.pop_back();
        for (size_t column = 0; column < m_sums.size(); ++column)
            m_sums[column] -= coefficient * valueOf(m_coefficients.size(), column);
    }

    void tryAll(int count, std::initializer_list<int> choices)
    {
        restart();
        extend(count, choices, std::pow(double(choices.size()), count));
    }

    void extend(int count, std::initializer_list<int> choices, double tried)
    {
        if (std::ssize(m_coefficients) == count)
            return consider(tried);
        for (const int coefficient : choices) {
            push(coefficient);
            extend(count, choices, tried);
            pop();
        }
    }

    void addSkipping(int count, int skips)
    {
        if (std::ssize(m_coefficients) == count)
            return consider(std::pow(count, 3) / 2);
        for (int coefficient = 1; coefficient >= (skips > 0 ? 0 : 1); --coefficient) {
            push(coefficient);
            addSkipping(count, skips - (coefficient == 0));
            pop();
        }
    }

    /// Each printed term may be off by half a step. Small totals must be exact, or any would agree.
    [[nodiscard]] bool agreesIn(size_t column) const
    {
        constexpr double largestShareOfTotal = 0.002;
        constexpr double noise = 1e-9;
        const double size = std::abs(m_total.values[column]);
        const double rounding = m_steps[column] * double(m_coefficients.size() + 1) / 2;
        return std::abs(m_sums[column] - m_total.values[column]) <=
               std::min(rounding, size * largestShareOfTotal) + size * noise;
    }

    /// Keeps the present sum if it agrees in more columns than the best so far, and beyond chance.
    void consider(double tried)
    {
        int agreeing = 0;
        for (size_t column = 0; column < m_sums.size(); ++column)
            agreeing += m_total.values[column] != 0 && agreesIn(column);
        const int needed = m_total.looksTotal && m_mayDiffer ? (m_given + 1) / 2 : m_given;
        if (agreeing < needed || (m_best && agreeing <= m_best->agreeing) || m_coefficients.back() == 0)
            return;
        Sum sum{.coefficients = m_coefficients, .agreeing = agreeing};
        double bits = 0;
        std::vector<double> seen;
        for (size_t column = 0; column < m_sums.size(); ++column) {
            const double total = m_total.values[column];
            sum.agrees.push_back(agreesIn(column));
            if (sum.agrees.back() && total != 0 && std::ranges::count(seen, total) == 0)
                bits +=
                    std::log2(1 + std::abs(total) / (m_steps[column] + 2 * std::abs(m_sums[column] - total)));
            seen.push_back(total);
        }
        if (isBelievable(bits - std::log2(tried), agreeing == m_given))
            m_best = std::move(sum);
    }

    [[nodiscard]] bool isBelievable(double margin, bool agreesEverywhere) const
    {
        int terms = 0;
        for (size_t term = 0; term < m_coefficients.size(); ++term)
            terms += m_coefficients[term] != 0 &&
                     std::ranges::any_of(m_lines[m_near[term]].values,
                                         [](double value) { return std::abs(value) > 0; });
        const bool hasMemos = std::ranges::count(m_coefficients, 0) > 0;
        const bool isPlainRun = std::ranges::all_of(m_coefficients, [](int each) { return each == 1; });
        // One line that equals another is its total only directly below it, in every column.
        if (terms < 2)
            return m_total.looksTotal && isPlainRun && agreesEverywhere;
        if (!m_total.looksTotal)
            return margin >= marginOfOtherLines;
        const bool isLoose = hasMemos || (!agreesEverywhere && !isPlainRun);
        return margin >= (isLoose ? marginOfLooseTotals : marginOfTotals) ||
               (agreesEverywhere && !hasMemos && (isPlainRun || std::ssize(m_coefficients) <= fewTerms));
    }

    bool m_mayDiffer; ///< A total may be out in some columns, which the tie-out then reports.
    std::span<const TreeLine> m_lines;
    const TreeLine& m_total;
    std::vector<int> m_near;
    std::span<const double> m_steps;
    int m_given = 0; ///< The columns in which the total is not nil.
    std::vector<int> m_coefficients;
    std::vector<double> m_sums;
    std::optional<Sum> m_best;
};

/// The unit that a column's figures are rounded to: 0.1, 1 or 1000, say.
double stepOf(std::span<const TreeLine> lines, size_t column)
{
    constexpr double coarsest = 1e6;
    constexpr double finest = 0.01;
    constexpr double shareRounded = 0.8; // figures per share may stand among the amounts
    double step = coarsest;
    for (; step > finest; step /= 10) {
        int figures = 0;
        int rounded = 0;
        for (const TreeLine& line : lines) {
            const double steps = line.values[column] / step;
            figures += std::abs(steps) > 0;
            rounded += std::abs(steps) > 0.5 && std::abs(steps - std::round(steps)) < 1e-6;
        }
        // A few round figures are no sign of rounding.
        constexpr int fewestRoundFigures = 12;
        if (rounded >= shareRounded * figures && (step <= 1 || figures >= fewestRoundFigures))
            break;
    }
    return step;
}

class TreeFinder
{
public:
    explicit TreeFinder(std::span<const TreeLine> lines) : m_lines(lines), m_nodes(lines.size())
    {
        for (size_t column = 0; column < lines.front().values.size(); ++column)
            m_steps.push_back(stepOf(lines, column));
    }

    /// The surest kinds of sum go first, so that looser ones have fewer lines to choose from.
    std::vector<LineNode> find()
    {
        attachBreakdowns();
        findTotalsBelow(Effort::Runs);
        findTotalsAbove(Effort::Runs);
        findTotalsBelow(Effort::Signs);
        findTotalsAbove(Effort::Memos);
        findTotalsBelow(Effort::Memos);
        return std::move(m_nodes);
    }

private:
    enum class Effort { Runs, Signs, Memos };

    [[nodiscard]] int count() const { return int(m_lines.size()); }
    [[nodiscard]] bool isNil(int line) const
    {
        return std::ranges::none_of(m_lines[line].values, [](double value) { return std::abs(value) > 0; });
    }

    /// Under a total's caption, "of which" may introduce all of its terms.
    void attachBreakdowns()
    {
        for (int line = 1; line < count(); ++line) {
            const int above = m_lines[line - 1].isBreakdown && m_nodes[line - 1].parent >= 0
                                  ? m_nodes[line - 1].parent
                                  : line - 1;
            if (m_lines[line].isBreakdown && !m_lines[above].looksTotal)
                m_nodes[line].parent = above;
        }
    }

    /// Totals that follow their terms. `open` holds the lines so far that belong to no total.
    void findTotalsBelow(Effort effort)
    {
        std::vector<int> open;
        for (int line = 0; line < count(); ++line) {
            const TreeLine& total = m_lines[line];
            if (m_nodes[line].terms.empty() && startsItsTotals(line) &&
                (total.looksTotal || effort != Effort::Runs)) {
                std::vector<int> near = nearestOf(open);
                near.erase(
                    std::ranges::find_if(near, [&](int each) { return !mayPrecede(total, m_lines[each]); }),
                    near.end());
                SumSearch search(m_lines, line, near, m_steps, effort != Effort::Runs);
                search.tryRuns();
                if (effort != Effort::Runs &&
                    (total.looksTotal || (effort == Effort::Memos && !total.isDetail)))
                    search.trySigns();
                if (effort != Effort::Runs && total.looksTotal)
                    search.tryDeductions();
                if (effort == Effort::Memos && total.looksTotal)
                    search.tryMemos();
                if (search.best() && !crossesSides(line, near, *search.best()))
                    adopt(line, near, *search.best(), open);
            }
            if (m_nodes[line].parent < 0)
                open.push_back(line);
        }
    }

    /// Totals that lead their terms, as in data vendors' and Chinese statements.
    void findTotalsAbove(Effort effort)
    {
        std::vector<int> open;
        for (int line = count() - 1; line >= 0; --line) {
            const TreeLine& total = m_lines[line];
            const bool isKnown = total.side != TreeLine::Side::Unknown || total.looksTotal;
            if (m_nodes[line].terms.empty() && m_nodes[line].parent < 0 && isKnown && !total.isResult) {
                std::vector<int> near = nearestOf(open);
                near.erase(
                    std::ranges::find_if(near, [&](int each) { return !mayFollow(total, m_lines[each]); }),
                    near.end());
                SumSearch search(m_lines, line, near, m_steps, effort != Effort::Runs);
                search.tryRuns();
                if (effort == Effort::Memos && total.looksTotal)
                    search.tryMemos();
                if (search.best() && search.best()->coefficients.size() > 1)
                    adopt(line, near, *search.best(), open);
            }
            if (m_nodes[line].parent < 0)
                open.push_back(line);
        }
    }

    /// Revenue equals the cost and the profit below it, and assets the claims, but neither is their total.
    static bool mayFollow(const TreeLine& total, const TreeLine& term)
    {
        const bool isOpposite = total.side != TreeLine::Side::Unknown &&
                                term.side != TreeLine::Side::Unknown && total.side != term.side;
        const bool isContra =
            term.isDeducted || std::ranges::any_of(term.values, [](double value) { return value < 0; });
        return !term.isResult && (!isOpposite || isContra);
    }

    /// A profit can be worked back from a later one, and revenue from a profit, but neither is their total.
    static bool mayPrecede(const TreeLine& total, const TreeLine& term)
    {
        return total.isDetail ? !term.isResult : total.stage == 0 || term.stage <= total.stage;
    }

    /// Total claims equal total assets, and are not their sum.
    [[nodiscard]] bool crossesSides(int line, const std::vector<int>& near, const Sum& sum) const
    {
        const TreeLine& total = m_lines[line];
        const TreeLine& only = m_lines[near.front()];
        return sum.coefficients.size() == 1 && !total.isResult && total.side == TreeLine::Side::Credit &&
               only.side == TreeLine::Side::Debit && only.looksTotal;
    }

    static std::vector<int> nearestOf(const std::vector<int>& open)
    {
        return {open.rbegin(), open.rbegin() + std::min<std::ptrdiff_t>(longestRun, std::ssize(open))};
    }

    /// Whether the lines just above are free to be its terms: no total that it belongs to has an earlier one.
    [[nodiscard]] bool startsItsTotals(int line) const
    {
        for (int at = line; m_nodes[at].parent >= 0; at = m_nodes[at].parent) {
            const std::vector<int>& terms = m_nodes[m_nodes[at].parent].terms;
            if (m_nodes[at].parent < at || terms.empty() || terms.front() != at)
                return false;
        }
        return true;
    }

    void adopt(int total, const std::vector<int>& near, Sum sum, std::vector<int>& open)
    {
        // Lines of nothing at the start of the group belong to it too.
        for (size_t next = sum.coefficients.size();
             next < near.size() && near[next] < total && isNil(near[next]) &&
             !m_lines[near[next]].looksTotal && !m_lines[near[next - 1]].opensGroup;
             ++next)
            sum.coefficients.push_back(1);
        for (size_t term = 0; term < sum.coefficients.size(); ++term) {
            if (sum.coefficients[term] == 0)
                continue;
            m_nodes[near[term]].parent = total;
            m_nodes[near[term]].sign = sum.coefficients[term];
            m_nodes[total].terms.push_back(near[term]);
        }
        std::ranges::sort(m_nodes[total].terms);
        m_nodes[total].agrees = std::move(sum.agrees);
        const auto tail = open.end() - std::ssize(sum.coefficients);
        open.erase(std::remove_if(tail, open.end(), [&](int line) { return m_nodes[line].parent >= 0; }),
                   open.end());
    }

    std::span<const TreeLine> m_lines;
    std::vector<LineNode> m_nodes;
    std::vector<double> m_steps;
};

} // namespace

std::vector<LineNode> findTree(std::span<const TreeLine> lines)
{
    return lines.empty() ? std::vector<LineNode>() : TreeFinder(lines).find();
}

} // namespace tickmark::importing
