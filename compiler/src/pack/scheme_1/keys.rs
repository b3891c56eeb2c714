//! The keys of each table as scheme 1 knew them. Invariant: this never changes.

/// Each list is of words.
pub(super) struct Keys {
    pub(super) table: &'static str,
    pub(super) play: &'static str,
    pub(super) cosmetic: &'static str,
    /// Keys of `extra` that were known not to affect play.
    pub(super) inert: &'static str,
}

pub(super) const TABLES: &[Keys] = &[
    Keys {
        table: "weapons",
        play: "accuracy areaofeffect ballistic beamweapon burnblow burst burstrate commandfire \
            coverage cruise damage dropped duration edgeeffectiveness energypershot extra \
            firestarter flighttime groundbounce guidance holdtime id interceptor lineofsight \
            metalpershot meteor minbarrelangle noautorange noexplode noradar paralyzer \
            pitchtolerance randomdecay range reloadtime section selfprop shellweapon \
            sprayangle startvelocity stockpile targetable toairweapon tolerance tracks \
            turnrate turret twophase unitsonly vlaunch waterweapon weaponacceleration \
            weapontimer weaponvelocity",
        cosmetic: "color color2 endsmoke explosionart explosiongaf lavaexplosionart \
            lavaexplosiongaf model name propeller rendertype shakeduration shakemagnitude \
            smokedelay smoketrail soundhit soundstart soundtrigger soundwater sprite \
            startsmoke waterexplosionart waterexplosiongaf",
        inert: "aimrate impulseboost impulsefactor movingaccuracy noselfdamage startfire \
            weapontype2",
    },
    Keys {
        table: "movement_classes",
        play: "badslope badwaterslope extra footprintx footprintz id maxslope maxwaterdepth \
            maxwaterslope minwaterdepth name",
        cosmetic: "",
        inert: "",
    },
    Keys {
        table: "units",
        play: "acceleration activatewhenbuilt ai_limit ai_weight amphibious antiweapons armed \
            armoredstate attackrunlength bankscale bmcode brakerate buildangle \
            buildcostenergy buildcostmetal builddistance builder builds buildtime can_cloak \
            canattack cancapture candgun canfly canguard canhover canload canmove canpatrol \
            canreclamate canresurrect canstop cantbetransported category cloakcost \
            cloakcostmoving commander corpse cruisealt damagemodifier defaultmissiontype \
            downloadable energymake energystorage energyuse explodeas extra extractsmetal \
            firestandorders floater footprintx footprintz healtime hoverattack id \
            immunetoparalyzer init_cloaked isairbase isfeature istargetingupgrade kamikaze \
            kamikazedistance loads_in_retail makesmetal maneuverleashlength maxdamage \
            maxslope maxvelocity maxwaterdepth maxwaterslope metalmake metalstorage \
            mincloakdistance minwaterdepth mobilestandorders movementclass moverate1 \
            moverate2 nochasecategory norestrict objectname onoffable pitchscale \
            radardistance radardistancejam selfdestructas selfdestructcountdown shootme side \
            sightdistance sonardistance sonardistancejam standingfireorder standingmoveorder \
            stealth teleporter tidalgenerator transportcapacity transportsize turnrate \
            unitname upright wacky waterline weapon1 weapon2 weapon3 windgenerator \
            workertime wpri_badtargetcategory wsec_badtargetcategory wspe_badtargetcategory \
            yardmap",
        cosmetic: "description digger hidedamage localised name noshadow showplayername sortbias \
            soundcategory zbuffer",
        inert: "altfromsealevel badslope badtargetcategory badwaterslope canbuild canrepair \
            copyright designation noautofire ovradjust resurrect scale steeringmode tedclass \
            threed transmaxunits transportmaxunits unitnumber version",
    },
    Keys {
        table: "sides",
        play: "commander extra id name nameprefix",
        cosmetic: "energycolor font hud intgaf metalcolor",
        inert: "fontgui",
    },
    Keys { table: "sound_categories", play: "", cosmetic: "events extra id name", inert: "" },
    Keys {
        table: "features",
        play: "autoreclaimable blocking burnweapon damage energy extra featureburnt featuredead \
            featurereclamate flamable footprintx footprintz geothermal height id \
            indestructible metal reclaimable reproduce reproducearea section sparktime \
            spreadchance",
        cosmetic: "animating animtrans description filename nodisplayinfo nodrawundergray object \
            seqname seqnameburn seqnameburnshad seqnamedie seqnamedieshad seqnamereclamate \
            seqnamereclamateshad seqnameshad shadtrans sprite",
        inert: "burnmax burnmin category featurereclamamate hitdensity permanent sinktime world",
    },
    Keys { table: "unresolved_menus", play: "builder builds", cosmetic: "", inert: "" },
    Keys { table: "sounds", play: "", cosmetic: "extra section sound", inert: "" },
    Keys {
        table: "category_descriptions",
        play: "",
        cosmetic: "description extra section",
        inert: "",
    },
    Keys { table: "los", play: "extra id lines numlines section", cosmetic: "", inert: "" },
    Keys {
        table: "meteor",
        play: "extra meteordensity meteorduration meteorinterval meteorradius meteorweapon",
        cosmetic: "section",
        inert: "",
    },
    Keys { table: "translations", play: "", cosmetic: "languages text", inert: "" },
    Keys { table: "help", play: "", cosmetic: "description id key line", inert: "" },
    Keys { table: "general", play: "extra", cosmetic: "baseheight section", inert: "" },
    Keys { table: "version", play: "extra", cosmetic: "gpfversion section", inert: "" },
    Keys { table: "gamedata", play: "file keys sections", cosmetic: "", inert: "" },
];
