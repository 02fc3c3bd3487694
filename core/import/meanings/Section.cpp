#include "core/import/meanings/Section.h"

#include "core/support/Files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSet>

namespace tickmark::importing {
namespace {

struct Contents
{
    QString id;
    QSet<const LineItem*> items;
    const LineItem* other = nullptr;
};

/// In the order of Section.
const std::vector<Contents>& sections()
{
    static const auto all = [] {
        std::vector<Contents> read(1);
        for (const auto& entry : jsonResource("sections.json").array()) {
            const QJsonObject section = entry.toObject();
            Contents& contents = read.emplace_back(
                Contents{.id = section["id"].toString(), .other = findLineItem(section["other"].toString())});
            for (const QString& id : section["items"].toString().split(' '))
                contents.items << findLineItem(id);
        }
        return read;
    }();
    return all;
}

} // namespace

std::optional<Section> sectionWithId(const QString& id)
{
    const auto found = std::ranges::find(sections(), id, &Contents::id);
    return found == sections().end() ? std::nullopt : std::optional(Section(found - sections().begin()));
}

bool holds(Section section, const LineItem& item)
{
    const Contents& contents = sections()[size_t(section)];
    return contents.other == &item || contents.items.contains(&item);
}

const LineItem* otherItemOf(Section section)
{
    return sections()[size_t(section)].other;
}

bool isWithin(Section section, Section side)
{
    using enum Section;
    return section == side || (side == Assets && (section == CurrentAssets || section == NoncurrentAssets)) ||
           (side == Liabilities && (section == CurrentLiabilities || section == NoncurrentLiabilities));
}

} // namespace tickmark::importing
