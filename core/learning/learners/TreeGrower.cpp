#include "core/learning/learners/TreeGrower.h"

#include "core/support/Parallel.h"

#include <algorithm>
#include <array>
#include <bit>

namespace tickmark {
namespace {

constexpr int binCount = 256;

std::vector<float> binEdges(const std::vector<float>& sorted)
{
    // Each bin takes an equal share of the rows that remain, so a much repeated value wastes no bins.
    std::vector<float> edges;
    size_t distinct = 1;
    for (size_t row = 1; row < sorted.size(); ++row)
        distinct += sorted[row] != sorted[row - 1];
    for (auto start = sorted.begin(); edges.size() < binCount - 1;) {
        const auto wanted =
            distinct <= binCount ? 1 : (sorted.end() - start) / (binCount - std::ssize(edges));
        start = std::upper_bound(start, sorted.end(), start[std::max<ptrdiff_t>(wanted, 1) - 1]);
        if (start == sorted.end())
            break;
        const float middle = std::midpoint(start[-1], *start);
        edges.push_back(middle < *start ? middle : start[-1]);
    }
    edges.push_back(std::numeric_limits<float>::max());
    return edges;
}

/// A count of rows in the high half and their weight in the low, so that one addition keeps both.
using Tally = std::uint64_t;

constexpr Tally tallyOf(const Draw& draw)
{
    return (Tally(1) << 32) | draw.weight;
}

constexpr int rowsIn(Tally tally)
{
    return int(tally >> 32);
}

constexpr int weightIn(Tally tally)
{
    return int(std::uint32_t(tally));
}

/// Left all zero by each scan.
struct Histogram
{
    std::array<Tally, binCount> all{};
    std::array<int, binCount> positive{};
};

/// A node that is still to be split.
struct Bud
{
    int node = 0;
    int depth = 0;
    std::span<Draw> negatives;
    std::span<Draw> positives;
    Tally all = 0;
    int positiveWeight = 0;
};

/// One column's bins, from whichever copy a node reads with fewer misses of the cache.
class BinReader
{
public:
    BinReader() = default;
    BinReader(const BinnedColumn& column, const Bud& bud)
    {
        const bool isScattered = column.binsByRow && 16 * size_t(rowsIn(bud.all)) < column.bins.size();
        m_first = isScattered ? column.binsByRow.get() : column.bins.data();
        m_stride = isScattered ? column.rowWidth : 1;
    }

    std::uint8_t operator[](std::uint32_t row) const { return m_first[row * m_stride]; }

private:
    const std::uint8_t* m_first = nullptr;
    size_t m_stride = 1;
};

void addBinsByRow(std::vector<BinnedColumn>& columns, int rowCount)
{
    const size_t width = columns.size();
    const auto table = std::make_shared<std::vector<std::uint8_t>>(width * rowCount);
    parallelBlocks(rowCount, 1024, [&](int begin, int end) {
        for (size_t column = 0; column < width; ++column) {
            for (int row = begin; row < end; ++row)
                (*table)[row * width + column] = columns[column].bins[row];
        }
    });
    for (size_t column = 0; column < width; ++column) {
        columns[column].binsByRow = {table, table->data() + column};
        columns[column].rowWidth = width;
    }
}

struct Cut
{
    int column = -1;
    int bin = 0;      ///< The last to go left.
    double merit = 0; ///< The sum over both sides of positive weight squared over weight.
    Tally left = 0;
    int leftPositiveWeight = 0;
};

class Grower
{
public:
    Grower(std::span<const BinnedColumn> columns, const GrowthRules& rules, Random random, size_t rows)
        : m_columns(columns), m_rules(rules), m_random(random), m_order(firstIndexes(int(columns.size()))),
          m_spare(rows + 1)
    {
    }

    GrownTree grow(const Bud& root, Progress progress)
    {
        GrownTree grown{Tree(1), std::vector<double>(m_columns.size())};
        for (std::vector<Bud> buds{root}; !buds.empty();) {
            const Bud bud = buds.back();
            buds.pop_back();
            const double share = double(bud.positiveWeight) / std::max(1, weightIn(bud.all));
            const double unsplitMerit = share * bud.positiveWeight;
            const Cut cut = canSplit(bud) && !progress.isCancelled() ? bestCut(bud, unsplitMerit) : Cut();
            if (cut.column < 0) {
                grown.tree[bud.node].value = float(share);
                continue;
            }
            const BinnedColumn& column = m_columns[cut.column];
            const int left = int(grown.tree.size());
            grown.gains[cut.column] += 2 * (cut.merit - unsplitMerit) / weightIn(root.all);
            grown.tree[bud.node] = {
                .column = std::int16_t(cut.column), .left = left, .value = column.edges[cut.bin]};
            grown.tree.resize(left + 2);

            const size_t negatives = partition(bud.negatives, {column, bud}, cut.bin);
            const size_t positives = partition(bud.positives, {column, bud}, cut.bin);
            buds.push_back({left + 1, bud.depth + 1, bud.negatives.subspan(negatives),
                            bud.positives.subspan(positives), bud.all - cut.left,
                            bud.positiveWeight - cut.leftPositiveWeight});
            buds.push_back({left, bud.depth + 1, bud.negatives.first(negatives),
                            bud.positives.first(positives), cut.left, cut.leftPositiveWeight});
        }
        return grown;
    }

private:
    static constexpr int batch = 4;

    [[nodiscard]] bool canSplit(const Bud& bud) const
    {
        return !bud.positives.empty() && !bud.negatives.empty() &&
               rowsIn(bud.all) >= 2 * m_rules.leastLeafRows &&
               (m_rules.mostDepth == 0 || bud.depth < m_rules.mostDepth);
    }

    Cut bestCut(const Bud& bud, double unsplitMerit)
    {
        const int total = int(m_order.size());
        const int wanted = m_rules.columnsPerSplit > 0 ? std::min(m_rules.columnsPerSplit, total) : total;
        Cut best{.merit = unsplitMerit * (1 + 1e-12)};
        // The draw goes on past its number only while every column has been constant.
        bool hasVaried = false;
        for (int tried = 0; tried < wanted || (!hasVaried && tried < total);) {
            const int count = tried < wanted ? std::min(batch, wanted - tried) : 1;
            for (int place = tried; place < tried + count; ++place)
                std::swap(m_order[place], m_order[place + m_random.below(total - place)]);
            const int* columns = &m_order[tried];
            count == 4   ? tally<4>(bud, columns)
            : count == 3 ? tally<3>(bud, columns)
            : count == 2 ? tally<2>(bud, columns)
                         : tally<1>(bud, columns);
            for (int place = 0; place < count; ++place)
                hasVaried |= scan(m_histograms[place], bud, columns[place], best);
            tried += count;
        }
        return best;
    }

    /// Several columns a pass: each row is loaded once, and the additions do not wait on each other.
    template <int Count>
    void tally(const Bud& bud, const int* columns)
    {
        std::array<BinReader, Count> bins;
        for (int place = 0; place < Count; ++place)
            bins[place] = {m_columns[columns[place]], bud};
        for (const Draw draw : bud.negatives) {
#pragma GCC unroll 4
            for (int place = 0; place < Count; ++place)
                m_histograms[place].all[bins[place][draw.row]] += tallyOf(draw);
        }
        for (const Draw draw : bud.positives) {
#pragma GCC unroll 4
            for (int place = 0; place < Count; ++place) {
                const int bin = bins[place][draw.row];
                m_histograms[place].all[bin] += tallyOf(draw);
                m_histograms[place].positive[bin] += int(draw.weight);
            }
        }
    }

    /// The bins that hold a row, in order. A small node finds them faster from its rows.
    int occupiedBins(const Histogram& histogram, const Bud& bud, int column)
    {
        int count = 0;
        if (rowsIn(bud.all) > binCount / 4) {
            for (int bin = 0; bin < int(m_columns[column].edges.size()); ++bin) {
                m_occupied[count] = bin;
                count += histogram.all[bin] != 0;
            }
            return count;
        }
        std::array<std::uint64_t, binCount / 64> words{};
        const BinReader bins(m_columns[column], bud);
        for (const auto draws : {bud.negatives, bud.positives}) {
            for (const Draw draw : draws)
                words[bins[draw.row] / 64] |= std::uint64_t(1) << (bins[draw.row] % 64);
        }
        for (int word = 0; word < int(words.size()); ++word) {
            for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1)
                m_occupied[count++] = 64 * word + std::countr_zero(bits);
        }
        return count;
    }

    /// Improves `best` where this column can. False where the column is constant in the node.
    bool scan(Histogram& histogram, const Bud& bud, int column, Cut& best)
    {
        const int count = occupiedBins(histogram, bud, column);
        const int least = m_rules.leastLeafRows;
        const int most = rowsIn(bud.all) - least;
        const double weight = weightIn(bud.all);
        const double positiveWeight = bud.positiveWeight;
        const int drawn = m_rules.cutsAtRandom && count > 1 ? m_random.below(count - 1) : -1;
        double bestMerit = best.merit;
        Tally left = 0;
        int leftPositive = 0;
        for (int place = 0; place < count; ++place) {
            const int bin = m_occupied[place];
            left += std::exchange(histogram.all[bin], 0);
            leftPositive += std::exchange(histogram.positive[bin], 0);
            const double leftWeight = weightIn(left);
            const double rightWeight = weight - leftWeight;
            const double rightPositive = positiveWeight - leftPositive;
            // The merit is this fraction; comparing across saves a division a bin.
            const double above = double(leftPositive) * leftPositive * rightWeight +
                                 rightPositive * rightPositive * leftWeight;
            const double below = leftWeight * rightWeight;
            if (above > bestMerit * below && rowsIn(left) >= least && rowsIn(left) <= most &&
                (drawn < 0 || place == drawn)) {
                bestMerit = above / below;
                best = {column, (bin + m_occupied[place + 1] - 1) / 2, bestMerit, left, leftPositive};
            }
        }
        return count > 1;
    }

    /// Keeps the rows in order, so that reading a column runs forwards. Gives the number that go left.
    size_t partition(std::span<Draw> draws, BinReader bins, int lastLeftBin)
    {
        Draw* spare = m_spare.data();
        size_t left = 0;
        size_t right = 0;
        for (const Draw draw : draws) {
            const bool goesLeft = bins[draw.row] <= lastLeftBin;
            draws[left] = spare[right] = draw;
            left += goesLeft;
            right += !goesLeft;
        }
        std::copy_n(spare, right, draws.begin() + ptrdiff_t(left));
        return left;
    }

    std::span<const BinnedColumn> m_columns;
    GrowthRules m_rules;
    Random m_random;
    std::vector<int> m_order;
    std::vector<Draw> m_spare;
    std::array<Histogram, batch> m_histograms;
    std::array<int, binCount + 1> m_occupied{};
};

} // namespace

std::vector<BinnedColumn> binColumns(const Frame& frame)
{
    std::vector<BinnedColumn> columns(frame.columnCount());
    parallelFor(frame.columnCount(), [&](int index) {
        const std::vector<float>& values = frame.column(index);
        BinnedColumn& column = columns[index];
        column.edges = binEdges(sortedKnown(values));
        column.bins.resize(values.size());
        std::ranges::transform(values, column.bins.begin(),
                               [edges = std::span<const float>(column.edges)](float value) {
                                   return std::uint8_t(countBelow(edges, value));
                               });
    });
    constexpr qint64 cachedCells = 4'000'000;
    if (qint64(frame.rowCount()) * frame.columnCount() > cachedCells)
        addBinsByRow(columns, frame.rowCount());
    return columns;
}

GrownTree growTree(std::span<const BinnedColumn> columns, std::vector<Draw> negatives,
                   std::vector<Draw> positives, const GrowthRules& rules, Random random, Progress progress)
{
    Bud root{.negatives = negatives, .positives = positives};
    for (const Draw& draw : positives)
        root.all += tallyOf(draw);
    root.positiveWeight = weightIn(root.all);
    for (const Draw& draw : negatives)
        root.all += tallyOf(draw);
    return Grower(columns, rules, random, rowsIn(root.all)).grow(root, progress);
}

} // namespace tickmark
