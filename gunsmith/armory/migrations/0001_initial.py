import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import gunsmith.armory.models.library


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Library",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("ruleset", models.CharField(blank=True, max_length=40)),
                ("house_rules", models.JSONField(default=dict)),
                ("print_choices", models.JSONField(default=dict)),
                (
                    "view_secret",
                    models.CharField(
                        default=gunsmith.armory.models.library.new_secret,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "edit_secret",
                    models.CharField(
                        default=gunsmith.armory.models.library.new_secret,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "stamp",
                    models.CharField(
                        default=gunsmith.armory.models.library.new_stamp, max_length=16
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Cartridge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("data", models.JSONField(default=dict)),
                (
                    "stamp",
                    models.CharField(
                        default=gunsmith.armory.models.library.new_stamp, max_length=16
                    ),
                ),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("binned_at", models.DateTimeField(blank=True, null=True)),
                (
                    "library",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="armory.library",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Armor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("data", models.JSONField(default=dict)),
                (
                    "stamp",
                    models.CharField(
                        default=gunsmith.armory.models.library.new_stamp, max_length=16
                    ),
                ),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("binned_at", models.DateTimeField(blank=True, null=True)),
                (
                    "library",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="armory.library",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("data", models.JSONField(default=dict)),
                (
                    "stamp",
                    models.CharField(
                        default=gunsmith.armory.models.library.new_stamp, max_length=16
                    ),
                ),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("binned_at", models.DateTimeField(blank=True, null=True)),
                (
                    "library",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="armory.library",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RenderedCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("size", models.PositiveIntegerField()),
                ("used_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("artwork", models.BinaryField()),
                (
                    "library",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="armory.library",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("entry_id", models.BigIntegerField()),
                ("snapshot", models.JSONField()),
                ("saved_at", models.DateTimeField()),
                (
                    "library",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="armory.library",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Shooter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("data", models.JSONField(default=dict)),
                (
                    "stamp",
                    models.CharField(
                        default=gunsmith.armory.models.library.new_stamp, max_length=16
                    ),
                ),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("binned_at", models.DateTimeField(blank=True, null=True)),
                ("play", models.JSONField(blank=True, null=True)),
                (
                    "secret",
                    models.CharField(
                        default=gunsmith.armory.models.library.new_secret,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "library",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shooters",
                        to="armory.library",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Sight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("data", models.JSONField(default=dict)),
                (
                    "stamp",
                    models.CharField(
                        default=gunsmith.armory.models.library.new_stamp, max_length=16
                    ),
                ),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("binned_at", models.DateTimeField(blank=True, null=True)),
                (
                    "library",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="armory.library",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Gun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("data", models.JSONField(default=dict)),
                (
                    "stamp",
                    models.CharField(
                        default=gunsmith.armory.models.library.new_stamp, max_length=16
                    ),
                ),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("binned_at", models.DateTimeField(blank=True, null=True)),
                ("play", models.JSONField(blank=True, null=True)),
                ("hidden", models.BooleanField(default=False)),
                (
                    "secret",
                    models.CharField(
                        default=gunsmith.armory.models.library.new_secret,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("sort_name", models.TextField()),
                ("search_text", models.TextField()),
                (
                    "action",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="armory.action",
                    ),
                ),
                (
                    "cartridge",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="armory.cartridge",
                    ),
                ),
                (
                    "library",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guns",
                        to="armory.library",
                    ),
                ),
                (
                    "shooter",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="armory.shooter",
                    ),
                ),
                (
                    "sight",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="armory.sight",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                (
                    "gun",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tags",
                        to="armory.gun",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WornArmor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("data", models.JSONField(default=dict)),
                (
                    "stamp",
                    models.CharField(
                        default=gunsmith.armory.models.library.new_stamp, max_length=16
                    ),
                ),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("binned_at", models.DateTimeField(blank=True, null=True)),
                ("play", models.JSONField(blank=True, null=True)),
                (
                    "armor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="armory.armor",
                    ),
                ),
                (
                    "library",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="worn_armor",
                        to="armory.library",
                    ),
                ),
                (
                    "shooter",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="armory.shooter",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                ("data", models.JSONField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "gun",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="armory.gun",
                    ),
                ),
                (
                    "library",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="armory.library",
                    ),
                ),
                (
                    "shooter",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="armory.shooter",
                    ),
                ),
                (
                    "armor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="armory.wornarmor",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="cartridge",
            constraint=models.UniqueConstraint(
                condition=models.Q(("library", None)),
                fields=("name",),
                name="one_stock_cartridge_a_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="armor",
            constraint=models.UniqueConstraint(
                condition=models.Q(("library", None)),
                fields=("name",),
                name="one_stock_armor_a_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="action",
            constraint=models.UniqueConstraint(
                condition=models.Q(("library", None)),
                fields=("name",),
                name="one_stock_action_a_name",
            ),
        ),
        migrations.AddIndex(
            model_name="renderedcard",
            index=models.Index(fields=["used_at", "size"], name="armory_rend_used_at_254c18_idx"),
        ),
        migrations.AddConstraint(
            model_name="renderedcard",
            constraint=models.UniqueConstraint(fields=("library", "key"), name="one_card_a_key"),
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(fields=["kind", "entry_id"], name="armory_revi_kind_fd79c3_idx"),
        ),
        migrations.AddConstraint(
            model_name="sight",
            constraint=models.UniqueConstraint(
                condition=models.Q(("library", None)),
                fields=("name",),
                name="one_stock_sight_a_name",
            ),
        ),
        migrations.AddIndex(
            model_name="gun",
            index=models.Index(
                fields=["library", "binned_at", "id", "hidden"],
                name="armory_gun_library_963be1_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="gun",
            index=models.Index(
                fields=["library", "binned_at", "sort_name", "hidden"],
                name="armory_gun_library_40b081_idx",
            ),
        ),
    ]
