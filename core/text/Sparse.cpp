// Highway compiles this file once for each instruction set, and picks among them at run time.
#include "core/text/Sparse.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/text/Sparse.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace tickmark::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Four entries at a time hide the latency of each sum. With no `own`, the values are the weights.
void sparseKernel(const SparseRow& entries, const Dense& table, const float* own, float* out)
{
    const hn::CappedTag<float, Dense::padding / 2> tag;
    const int lanes = int(hn::Lanes(tag));
    const int length = (table.rows() + lanes - 1) / lanes * lanes;
    std::fill_n(out, table.stride(), 0.0F);
    for (size_t first = 0; first < entries.size(); first += 4) {
        const auto entry = [&](size_t step) {
            return first + step < entries.size() ? entries[first + step] : SparseEntry{entries[first].index};
        };
        const float* c0 = table.column(entry(0).index);
        const float* c1 = table.column(entry(1).index);
        const float* c2 = table.column(entry(2).index);
        const float* c3 = table.column(entry(3).index);
        auto w0 = hn::Set(tag, entry(0).value), w1 = hn::Set(tag, entry(1).value);
        auto w2 = hn::Set(tag, entry(2).value), w3 = hn::Set(tag, entry(3).value);
        if (own) {
            auto s0 = hn::Zero(tag), s1 = s0, s2 = s0, s3 = s0;
            for (int at = 0; at < length; at += lanes) {
                const auto mine = hn::LoadU(tag, own + at);
                s0 = hn::MulAdd(mine, hn::LoadU(tag, c0 + at), s0);
                s1 = hn::MulAdd(mine, hn::LoadU(tag, c1 + at), s1);
                s2 = hn::MulAdd(mine, hn::LoadU(tag, c2 + at), s2);
                s3 = hn::MulAdd(mine, hn::LoadU(tag, c3 + at), s3);
            }
            w0 = hn::Set(tag, entry(0).value / hn::GetLane(hn::SumOfLanes(tag, s0)));
            w1 = hn::Set(tag, entry(1).value / hn::GetLane(hn::SumOfLanes(tag, s1)));
            w2 = hn::Set(tag, entry(2).value / hn::GetLane(hn::SumOfLanes(tag, s2)));
            w3 = hn::Set(tag, entry(3).value / hn::GetLane(hn::SumOfLanes(tag, s3)));
        }
        for (int at = 0; at < length; at += lanes) {
            auto sum = hn::MulAdd(w0, hn::LoadU(tag, c0 + at), hn::LoadU(tag, out + at));
            sum = hn::MulAdd(w1, hn::LoadU(tag, c1 + at), sum);
            sum = hn::MulAdd(w2, hn::LoadU(tag, c2 + at), sum);
            hn::StoreU(hn::MulAdd(w3, hn::LoadU(tag, c3 + at), sum), tag, out + at);
        }
    }
    for (int at = 0; own && at < length; at += lanes)
        hn::StoreU(hn::Mul(hn::LoadU(tag, out + at), hn::LoadU(tag, own + at)), tag, out + at);
}

} // namespace tickmark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tickmark {

HWY_EXPORT(sparseKernel);

void weightedSum(const SparseRow& entries, const Dense& table, float* out)
{
    HWY_DYNAMIC_DISPATCH(sparseKernel)(entries, table, nullptr, out);
}

void sharedSum(const SparseRow& entries, const Dense& table, const float* own, float* out)
{
    HWY_DYNAMIC_DISPATCH(sparseKernel)(entries, table, own, out);
}

SparseMatrix SparseMatrix::transposed() const
{
    SparseMatrix result{rowCount(), std::vector<SparseRow>(width)};
    for (int row = 0; row < rowCount(); ++row) {
        for (const SparseEntry& entry : rows[row])
            result.rows[entry.index].push_back({row, entry.value});
    }
    return result;
}

int SparseMatrix::blockRows() const
{
    constexpr size_t blockEntries = 16'000;
    size_t entries = 1;
    for (const SparseRow& row : rows)
        entries += row.size() + 4;
    return int(1 + rows.size() * blockEntries / entries);
}

} // namespace tickmark
#endif
