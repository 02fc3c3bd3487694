#pragma once

#include "core/statements/Panel.h"
#include "core/statements/Source.h"

namespace tickmark {

/// A project's sources and the panel that merging them gives. Immutable, so any thread may read it.
class Dataset
{
public:
    Dataset() = default;
    explicit Dataset(std::vector<SourcePtr> sources);

    [[nodiscard]] const Panel& panel() const { return m_panel; }
    [[nodiscard]] const std::vector<SourcePtr>& sources() const { return m_sources; }
    /// Whether any figure is simulated, which every view and report must then say.
    [[nodiscard]] bool isSimulated() const;
    /// Where the figure in use came from, in words: the file, sheet and cell, or how it was derived.
    [[nodiscard]] QString describeOrigin(int row, const Column& column) const;

private:
    std::vector<SourcePtr> m_sources;
    Panel m_panel;
};

using DatasetPtr = std::shared_ptr<const Dataset>;

} // namespace tickmark
