#include "core/statements/LineItems.h"

#include "core/support/Files.h"
#include "core/support/Json.h"
#include "core/support/Text.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonObject>

namespace tickmark {
namespace {

std::vector<LineItem> readLineItems()
{
    const QStringList measures{"money", "per_share", "count", "share"};
    const QJsonObject file = jsonResource("line-items.json").object();
    std::vector<LineItem> items;
    for (const QString& statementId : statementIds()) {
        const auto statement = Statement(statementIds().indexOf(statementId));
        const bool holdsFlows = statement == Statement::Income || statement == Statement::CashFlow;
        for (const auto& entry : file[statementId].toArray()) {
            const QJsonObject item = entry.toObject();
            const bool isCost = item["cost"].toBool();
            items.push_back({.id = item["id"].toString(),
                             .name = tr(qUtf8Printable(item["name"].toString())),
                             .statement = statement,
                             .measure = Measure(measures.indexOf(item["measure"].toString("money"))),
                             .isTotal = item["total"].toBool(),
                             .isSubtotal = item["subtotal"].toBool(),
                             .isCost = isCost,
                             .isFlow = item["flow"].toBool(holdsFlows),
                             .isCredit = item["credit"].toBool(holdsFlows && !isCost),
                             .parts = readTexts(item["parts"])});
        }
    }
    return items;
}

} // namespace

const std::vector<LineItem>& lineItems()
{
    static const std::vector<LineItem> items = readLineItems();
    return items;
}

const LineItem* findLineItem(const QString& id)
{
    static const auto index = [] {
        QHash<QString, const LineItem*> byId;
        for (const LineItem& item : lineItems())
            byId.insert(item.id, &item);
        return byId;
    }();
    return index.value(id);
}

QString statementName(Statement statement)
{
    switch (statement) {
    case Statement::Income:
        return tr("Income statement");
    case Statement::Balance:
        return tr("Balance sheet");
    case Statement::CashFlow:
        return tr("Cash flow statement");
    case Statement::Other:
        break;
    }
    return tr("Market and governance");
}

const QStringList& statementIds()
{
    static const QStringList ids{"income", "balance", "cash_flow", "other"};
    return ids;
}

} // namespace tickmark
