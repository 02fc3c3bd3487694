#include "core/operations/BookChanges.h"
#include "core/support/Text.h"
#include "ui/data/DataTabs.h"
#include "ui/data/ListTab.h"
#include "ui/widgets/Widgets.h"

namespace tickmark {
namespace {

class CompaniesTab : public ListTab
{
public:
    explicit CompaniesTab(Shell& shell) : ListTab(shell, "companies", tr("Companies"))
    {
        const auto hasLookalike = [this](int index) { return m_lookalikes.contains(m_names[index]); };
        connect(addRowButton(tr("They are one"), "mergeCompanies", hasLookalike), &QPushButton::clicked, this,
                [this] { rename(m_names[row()], m_lookalikes.value(m_names[row()])); });
        connect(
            addRowButton(tr("They are two"), "keepApart", hasLookalike), &QPushButton::clicked, this, [this] {
                workspace().perform(keepApart(project(), m_names[row()], m_lookalikes.value(m_names[row()])));
            });
        connect(addRowButton(tr("Rename or merge…"), "renameCompany", [](int) { return true; }),
                &QPushButton::clicked, this, [this] {
                    const QString company = m_names[row()];
                    askForText(this, tr("Rename or merge"), tr("A new name, or that of the company to join:"),
                               company, [this, company](const QString& name) { rename(company, name); });
                });
    }

private:
    void rename(const QString& company, const QString& name)
    {
        if (const Result<Edit> edit = renameCompany(project(), company, name))
            workspace().perform(*edit);
        else
            shell().showError(edit.error());
    }

    void refresh() override
    {
        const DatasetPtr dataset = project().data;
        m_lookalikes.clear();
        for (const auto& [name, other] : dataset->companyRegister().lookalikes())
            m_lookalikes.insert({{name, other}, {other, name}});
        m_names = dataset->companiesWithActuals();
        std::ranges::stable_partition(m_names,
                                      [&](const QString& name) { return m_lookalikes.contains(name); });
        list(
            tr("Files are matched by a company's code, and otherwise by its name. A merge can be undone."),
            {.header = {tr("Company"), tr("Codes"), tr("Looks like")}, .textColumns = 3}, m_names.size(),
            [dataset, names = m_names, lookalikes = m_lookalikes](int row) {
                const CompanyRegister& companies = dataset->companyRegister();
                const QString other = lookalikes.value(names[row]);
                return std::vector<Cell>{
                    {names[row]},
                    {companies.codesOf(companies.find(names[row])).join(", "), Tone::Muted},
                    {other, other.isEmpty() ? Tone::Plain : Tone::Caution}};
            },
            2);
    }

    QStringList m_names;
    QHash<QString, QString> m_lookalikes;
};

} // namespace

Page* makeCompaniesTab(Shell& shell)
{
    return new CompaniesTab(shell);
}

} // namespace tickmark
