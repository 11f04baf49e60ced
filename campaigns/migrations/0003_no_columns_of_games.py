from django.db import migrations


# Apart from the copying, because PostgreSQL alters no table whose changed rows await their checks.
class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_figures_of_any_game")]

    operations = [
        migrations.RemoveField("unittype", name)
        for name in ("damage", "bonuses_json", "gothic", "hexfleet")
    ]
